// x402: paying for one HTTP request at a time. A site may list its prices in a manifest, and an endpoint quotes one.
import type { Format } from '../format.ts';
import { x402Manifest } from './manifest.ts';
import { x402Quote } from './quote.ts';

export const x402: Format[] = [x402Manifest, x402Quote];
