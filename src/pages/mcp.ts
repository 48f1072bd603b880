import type { APIRoute } from 'astro';
import { answerMcp } from '../mcp/server.ts';

export const POST: APIRoute = ({ request, locals: { app, client, url, body, report } }) =>
  answerMcp({ app, client, origin: url.origin, report }, request, body);
