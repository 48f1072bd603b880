import { z } from 'zod';
import { compareAgents, openComparison } from '../../app/agents/compare.ts';
import { searchAgents } from '../../app/agents/directory.ts';
import { diffStored, followAgent, historyOf } from '../../app/agents/history.ts';
import { compareRequest, diffRequest, searchRequest } from '../../app/requests.ts';
import { changeSchema } from '../../changes/change.ts';
import { rowsAsCsv } from '../../comparison/csv.ts';
import { filtersRequest } from '../../comparison/filters.ts';
import { agentRowSchema } from '../../comparison/row.ts';
import { atomFeed } from '../feed.ts';
import { jsonAnswer, readBody, readQuery, type Route } from '../route.ts';

const text = z.string();
const agentQuery = z.object({ url: text.describe("The agent's host or card address.") });
const historyQuery = agentQuery.extend({ next: searchRequest.shape.next });
const tableQuery = filtersRequest.extend({
  sort: text.optional().describe('A column, with - in front to reverse it.'),
});

export const agentRoutes: Route[] = [
  {
    method: 'GET',
    path: '/api/v1/history',
    description: {
      summary: 'The documents assembled from one address, newest first',
      query: historyQuery,
      output: z.object({ snapshots: z.array(z.object({ id: text, assembled_at: text })), next: text.optional() }),
    },
    async answer(call) {
      const { url, next } = readQuery(call, historyQuery);
      return jsonAnswer(await historyOf(call.app, url, next === undefined ? undefined : Number(next)));
    },
  },
  {
    method: 'GET',
    path: '/api/v1/diff',
    description: {
      summary: 'What changed between two documents, by meaning',
      query: diffRequest,
      output: z.object({ changes: z.array(changeSchema) }),
    },
    answer: async (call) => jsonAnswer({ changes: (await diffStored(call.app, readQuery(call, diffRequest))).changes }),
  },
  {
    method: 'POST',
    path: '/api/v1/compare',
    description: {
      summary: 'Assemble up to 50 agents into one table',
      body: compareRequest,
      output: z.object({ permalink: text, rows: z.array(agentRowSchema) }),
    },
    async answer(call) {
      const { id, rows } = await compareAgents(call.app, call.client, readBody(call, compareRequest));
      return jsonAnswer({ permalink: `${call.url.origin}/compare/${id}`, rows });
    },
  },
  {
    method: 'GET',
    path: '/compare/{id}.csv',
    description: { summary: 'A comparison as CSV', query: tableQuery, output: text, type: 'text/csv' },
    async answer(call) {
      const { sort, ...filters } = readQuery(call, tableQuery);
      const { rows } = await openComparison(call.app, call.params.id ?? '', filters, sort);
      return {
        type: 'text/csv; charset=utf-8',
        body: rowsAsCsv(rows, call.url.origin),
        headers: { 'content-disposition': 'attachment; filename="agents.csv"' },
      };
    },
  },
  {
    method: 'GET',
    path: '/api/v1/agents',
    description: {
      summary: 'Search the listed agents',
      query: searchRequest,
      output: z.object({ agents: z.array(agentRowSchema), next: text.optional() }),
    },
    answer: async (call) => jsonAnswer(await searchAgents(call.app, readQuery(call, searchRequest))),
  },
  {
    method: 'GET',
    path: '/agent.atom',
    description: {
      summary: "An Atom feed of one agent's changes",
      query: agentQuery,
      output: text,
      type: 'application/atom+xml',
    },
    async answer(call) {
      const agent = await followAgent(call.app, call.client, readQuery(call, agentQuery).url, 'feed');
      return { type: 'application/atom+xml; charset=utf-8', body: atomFeed(agent, call.url.origin) };
    },
  },
];
