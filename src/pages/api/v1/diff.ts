import { z } from 'zod';
import { diffStored } from '../../../app/agents/diff.ts';
import { diffRequest } from '../../../app/requests.ts';
import { changeSchema } from '../../../changes/change.ts';
import { endpoint } from '../../../server/endpoint.ts';

export const GET = endpoint(
  {
    summary: 'What changed between two documents, by meaning',
    query: diffRequest,
    output: z.object({ changes: z.array(changeSchema) }),
  },
  async ({ app, query }) => ({ changes: (await diffStored(app, query)).changes }),
);
