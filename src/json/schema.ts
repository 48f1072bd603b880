import { z } from 'zod';
import type { Json } from './values.ts';

export const anyJson = z.unknown() as z.ZodType<Json>;
