import { z } from 'zod';
import { followAgent } from '../app/agents/history.ts';
import { endpoint } from '../server/endpoint.ts';
import { atomFeed } from '../server/feed.ts';
import { respond } from '../server/responses.ts';
import { agentQuery } from './_schemas.ts';

export const GET = endpoint(
  {
    summary: "An Atom feed of one agent's changes",
    query: agentQuery,
    output: z.string(),
    type: 'application/atom+xml',
  },
  async ({ app, client, url, query }) => {
    const agent = await followAgent(app, client, query.url, 'feed');
    return respond('application/atom+xml; charset=utf-8', atomFeed(agent, url.origin));
  },
);
