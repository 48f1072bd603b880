import { z } from 'zod';
import { findSource } from '../../../../app/documents/find.ts';
import { endpoint } from '../../../../server/endpoint.ts';
import { IMMUTABLE, NOT_INDEXED, respond, TEXT_TYPE } from '../../../../server/responses.ts';

export const GET = endpoint(
  { summary: "A source's bytes, exactly as received", output: z.string(), type: 'text/plain' },
  async ({ app, url, params: { id = '' } }) => {
    // A source's id may hold any character, and Astro's params decode some escapes twice and others not at all.
    const source = decodeURIComponent(url.pathname.split('/')[4] ?? '');
    return respond(TEXT_TYPE, (await findSource(app, id, source)).bytes, { ...IMMUTABLE, ...NOT_INDEXED });
  },
);
