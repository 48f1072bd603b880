// The tools that answer a buyer's questions in brief.
import { z } from 'zod';
import { compareAgents } from '../app/agents/compare.ts';
import { searchAgents } from '../app/agents/directory.ts';
import { findDocument } from '../app/documents/find.ts';
import { openAddress, probingFor } from '../app/documents/open-address.ts';
import { addressRequest, compareRequest, requireMember, searchRequest } from '../app/requests.ts';
import { agentRowSchema } from '../comparison/row.ts';
import type { DocumentRecord } from '../document/record.ts';
import { hasNote } from '../document/schema/agentdoc.ts';
import { Problem } from '../runtime/problem.ts';
import { QUESTIONS } from '../topics/index.ts';
import { parseRequirements } from '../topics/requirements.ts';
import { briefAnswers, briefAnswersShape } from './brief-answers.ts';
import { briefRows, briefRowSchema } from './brief-rows.ts';
import { openingOf } from './room.ts';
import { type Caller, idMember, markedSchema, tool } from './tool.ts';

const TOPIC_NAMES = QUESTIONS.map(({ name }) => name).join(', ');
const ON_REQUIREMENTS =
  'Each requirement is met, not_met or unknown. Only a stated value meets one; silence, another currency and prose leave it unknown, and prose is quoted for you to read.';

export const compareAgentsTool = tool({
  description: `Read up to 50 AI agents and say briefly, for each, what it states on: ${TOPIC_NAMES}. ${ON_REQUIREMENTS} The order is the one given, not a ranking. For what a row leaves out, give its id to get_answers.`,
  // A misspelt "require" must not read as a comparison that nobody failed.
  input: compareRequest.strict(),
  output: markedSchema({ permalink: z.string(), agents: z.array(briefRowSchema) }),
  fetches: true,
  async run({ app, client, origin }, { require, ...request }) {
    const rules = parseRequirements(require);
    const { id, rows } = await compareAgents(app, client, request);
    const query = require === undefined ? '' : `?${new URLSearchParams({ require }).toString()}`;
    return { permalink: `${origin}/compare/${id}${query}`, agents: await briefRows(app, rows, rules) };
  },
});

const answersRequest = z.strictObject({
  ...addressRequest.omit({ list: true }).partial().shape,
  id: idMember.optional(),
  require: requireMember,
});

async function openAsked({ app, client }: Caller, input: z.infer<typeof answersRequest>): Promise<DocumentRecord> {
  const { id, url, probe, read_site: readSite, fresh } = input;
  if (id !== undefined && url === undefined) return findDocument(app, id);
  if (id !== undefined || url === undefined) throw new Problem('bad_request', 'Give either "url" or "id".');
  const record = await openAddress(app, client, { url, probing: probingFor(probe, 'task'), readSite, fresh });
  // The host's own agent would otherwise meet a buyer's requirements in the place of the one that they meant.
  if (record.origin === 'assembled' && hasNote(record.doc, 'card-from-root'))
    throw new Problem(
      'no_card',
      `No agent card was found at that address. Its host has a card of its own, which may be another agent. To read that one, give the id ${record.id}.`,
    );
  return record;
}

export const getAnswersTool = tool({
  description: `Say briefly what one AI agent states on each of: ${TOPIC_NAMES}; with the sources, and whether it answers and is signed. Give its "url" to read it now, or a stored document's "id". ${ON_REQUIREMENTS}`,
  input: answersRequest,
  output: markedSchema(briefAnswersShape),
  fetches: true,
  async run(caller, input) {
    const rules = parseRequirements(input.require);
    const record = await openAsked(caller, input);
    return briefAnswers(record, rules, `${caller.origin}/d/${record.id}`);
  },
});

const listedRowSchema = briefRowSchema.extend({
  ...agentRowSchema.pick({ description: true, assembled_at: true }).shape,
  cells: z.record(z.string(), z.unknown()).optional(),
});

export const searchAgentsTool = tool({
  description: `Search the agents listed on this site, and give each as compare_agents does. The order is not a ranking. ${ON_REQUIREMENTS} Requirements leave no agent out; the other members do.`,
  input: searchRequest.extend({
    cells: z.boolean().optional().describe("Add each agent's cited cells, as the HTTP API gives them. They are long."),
  }),
  output: markedSchema({ agents: z.array(listedRowSchema), next: z.string().optional() }),
  async run({ app }, { require, cells, ...search }) {
    const rules = parseRequirements(require);
    const { agents: rows, next } = await searchAgents(app, search);
    const agents = await briefRows(app, rows, rules, (row, { sections: { identity }, assembled_at }) => ({
      description: identity?.description && openingOf(identity.description, 160),
      assembled_at,
      cells: cells ? row.cells : undefined,
    }));
    return { agents, next };
  },
});
