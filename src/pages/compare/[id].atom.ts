import { z } from 'zod';
import { followComparison } from '../../app/agents/watchlist.ts';
import { endpoint } from '../../server/endpoint.ts';
import { ATOM_TYPE, comparisonFeed } from '../../server/feed.ts';

export const GET = endpoint(
  {
    summary: "An Atom feed of the changes to all of a comparison's agents",
    output: z.string(),
    type: ATOM_TYPE,
  },
  async ({ app, client, url, params: { id = '' } }) =>
    comparisonFeed(await followComparison(app, client, id), id, url.origin),
);
