import type { APIRoute } from 'astro';
import { contentFiles } from '../../server/responses.ts';

const fileAt = contentFiles('samples');

export const GET: APIRoute = ({ params }) => fileAt(params.path);
