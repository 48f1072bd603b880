import { z } from 'zod';
import { compareAgents } from '../../../app/agents/compare.ts';
import { compareRequest } from '../../../app/requests.ts';
import { agentRowSchema } from '../../../comparison/row.ts';
import { endpoint } from '../../../server/endpoint.ts';

export const POST = endpoint(
  {
    summary: 'Assemble up to 50 agents into one table',
    input: compareRequest,
    output: z.object({ permalink: z.string(), rows: z.array(agentRowSchema) }),
  },
  async ({ app, client, url, input }) => {
    const { id, rows } = await compareAgents(app, client, input);
    return { permalink: `${url.origin}/compare/${id}`, rows };
  },
);
