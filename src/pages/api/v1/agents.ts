import { z } from 'zod';
import { searchAgents } from '../../../app/agents/directory.ts';
import { searchRequest } from '../../../app/requests.ts';
import { agentRowSchema } from '../../../comparison/row.ts';
import { endpoint } from '../../../server/endpoint.ts';

export const GET = endpoint(
  {
    summary: 'Search the listed agents',
    query: searchRequest,
    output: z.object({ agents: z.array(agentRowSchema), next: z.string().optional() }),
  },
  ({ app, query }) => searchAgents(app, query),
);
