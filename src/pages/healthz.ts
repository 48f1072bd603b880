import { z } from 'zod';
import { endpoint } from '../server/endpoint.ts';
import { JSON_TYPE, respond } from '../server/responses.ts';

export const GET = endpoint(
  { summary: 'Whether the site can read and write its store', output: z.object({ ok: z.literal(true) }) },
  async ({ app }) => {
    await app.store.checkHealth();
    return respond(JSON_TYPE, JSON.stringify({ ok: true }), { 'cache-control': 'no-store' });
  },
);
