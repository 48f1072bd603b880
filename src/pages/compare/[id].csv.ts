import { z } from 'zod';
import { openComparison } from '../../app/agents/compare.ts';
import { rowsAsCsv } from '../../comparison/csv.ts';
import { filtersRequest } from '../../comparison/filters.ts';
import { endpoint } from '../../server/endpoint.ts';
import { respond } from '../../server/responses.ts';

export const GET = endpoint(
  {
    summary: 'A comparison as CSV',
    query: filtersRequest.extend({ sort: z.string().optional().describe('A column, with - in front to reverse it.') }),
    output: z.string(),
    type: 'text/csv',
  },
  async ({ app, url, params: { id = '' }, query: { sort, ...filters } }) => {
    const { rows } = await openComparison(app, id, filters, sort);
    return respond('text/csv; charset=utf-8', rowsAsCsv(rows, url.origin), {
      'content-disposition': 'attachment; filename="agents.csv"',
    });
  },
);
