import { z } from 'zod';
import { historyOf } from '../../../app/agents/history.ts';
import { searchRequest } from '../../../app/requests.ts';
import { endpoint } from '../../../server/endpoint.ts';
import { agentQuery } from '../../_schemas.ts';

export const GET = endpoint(
  {
    summary: 'The documents assembled from one address, newest first',
    query: agentQuery.extend({ next: searchRequest.shape.next }),
    output: z.object({
      snapshots: z.array(z.object({ id: z.string(), assembled_at: z.string() })),
      next: z.string().optional(),
    }),
  },
  ({ app, query: { url, next } }) => historyOf(app, url, next === undefined ? undefined : Number(next)),
);
