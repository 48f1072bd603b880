import { z } from 'zod';
import { bundleOf } from '../../../app/documents/find.ts';
import { endpoint } from '../../../server/endpoint.ts';
import { JSON_TYPE, NOT_INDEXED, respond } from '../../../server/responses.ts';
import { anyDocument } from '../../_schemas.ts';

export const GET = endpoint(
  {
    summary: "A document with its sources' bytes and keys, for checking offline",
    output: z.object({
      format: z.string(),
      agentdoc: anyDocument,
      sources: z.array(z.object({ id: z.string(), digest: z.string(), base64: z.string() })),
    }),
  },
  async ({ app, params: { id = '' } }) => respond(JSON_TYPE, JSON.stringify(await bundleOf(app, id)), NOT_INDEXED),
);
