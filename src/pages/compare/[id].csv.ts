import { z } from 'zod';
import { openComparison } from '../../app/agents/compare.ts';
import { tableRequest } from '../../app/requests.ts';
import { rowsAsCsv } from '../../comparison/csv.ts';
import { endpoint } from '../../server/endpoint.ts';
import { respond } from '../../server/responses.ts';

export const GET = endpoint(
  {
    summary: 'A comparison as CSV',
    query: tableRequest,
    output: z.string(),
    type: 'text/csv',
  },
  async ({ app, url, params: { id = '' }, query }) => {
    const { rows } = await openComparison(app, id, query, (whole) => whole);
    return respond('text/csv; charset=utf-8', rowsAsCsv(rows, url.origin), {
      'content-disposition': 'attachment; filename="agents.csv"',
    });
  },
);
