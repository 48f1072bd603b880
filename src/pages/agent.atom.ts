import { z } from 'zod';
import { followAgent } from '../app/agents/history.ts';
import { endpoint } from '../server/endpoint.ts';
import { agentFeed, ATOM_TYPE } from '../server/feed.ts';
import { timestamp } from '../words/text.ts';
import { agentQuery } from './_schemas.ts';

export const GET = endpoint(
  {
    summary: "An Atom feed of one agent's changes",
    query: agentQuery,
    output: z.string(),
    type: ATOM_TYPE,
  },
  async ({ app, client, url, query }) => {
    const agent = await followAgent(app, client, query.url, 'feed');
    return agentFeed(agent, url.origin, timestamp(app.now()));
  },
);
