// The tools that give a whole document, check one, or set one against another.
import { z } from 'zod';
import { diffStored } from '../app/agents/diff.ts';
import type { App } from '../app/app.ts';
import { checkContent, checkRecord, readChecked } from '../app/checking/check.ts';
import { findUnanswered } from '../app/documents/find.ts';
import { openAddress, probingFor } from '../app/documents/open-address.ts';
import { addressRequest, diffRequest } from '../app/requests.ts';
import { waitForTurn } from '../app/site/workload.ts';
import type { Change } from '../changes/change.ts';
import type { CheckResult } from '../checks/result.ts';
import type { DocumentRecord } from '../document/record.ts';
import { anyJson } from '../json/schema.ts';
import { Problem } from '../runtime/problem.ts';
import { assembledBy } from './brief-parts.ts';
import { startOf } from './room.ts';
import { type Caller, idMember, tool } from './tool.ts';

/** In characters. */
const [ROOM_FOR_LIST, ROOM_FOR_CHANGE] = [200_000, 50_000];

const described = ({ origin }: Caller, record: DocumentRecord) => ({
  id: record.id,
  permalink: `${origin}/d/${record.id}`,
  assembled: assembledBy(record),
  agentdoc: record.original,
});

export const assembleTool = tool({
  description:
    "Fetch an AI agent's card and what it links to, verify the signatures, probe the endpoint, and return a cited AgentDoc with a permalink. The document is long; get_answers is brief.",
  input: addressRequest.omit({ list: true }),
  fetches: true,
  async run(caller, { url, probe, read_site: readSite, fresh }) {
    const record = await openAddress(caller.app, caller.client, { url, probing: probingFor(probe), readSite, fresh });
    await waitForTurn(record.json.length);
    return described(caller, record);
  },
});

export const getTool = tool({
  description: 'Return a stored AgentDoc. The document is long; get_answers is brief.',
  input: z.object({ id: idMember }),
  run: async (caller, { id }) => described(caller, await findUnanswered(caller.app, id)),
});

const checkRequest = z.object({
  id: idMember.optional(),
  agentdoc: anyJson.optional().describe('The document itself, as an object or as text.'),
});

async function check(app: App, { id, agentdoc }: z.infer<typeof checkRequest>): Promise<CheckResult> {
  if (id !== undefined)
    return checkRecord({ ...(await findUnanswered(app, id)), sources: await app.store.sources(id) });
  if (agentdoc === undefined) throw new Problem('bad_request', 'Give either "id" or "agentdoc".');
  return checkContent(
    readChecked(Buffer.from(typeof agentdoc === 'string' ? agentdoc : JSON.stringify(agentdoc))).value,
  );
}

export const checkTool = tool({
  description: "Run the format's checks on an AgentDoc. They judge the document, never the agent.",
  input: checkRequest,
  async run({ app, origin }, input) {
    const result = await check(app, input);
    const { shown: findings, more } = startOf(result.findings, ROOM_FOR_LIST);
    return { ...result, findings, ...(more && { more, rest: `POST the document to ${origin}/api/v1/check` }) };
  },
});

/** One enormous value must not hide its own change, and all that follow it. */
function withinRoom(change: Change): Change & { values_left_out?: true } {
  const { before, after, ...rest } = change;
  return JSON.stringify([before, after]).length > ROOM_FOR_CHANGE ? { ...rest, values_left_out: true } : change;
}

export const diffTool = tool({
  description:
    'Say what changed between two stored AgentDocs, withdrawn statements first. A very long list gives its start, with "more" and where the "rest" is.',
  input: diffRequest,
  async run({ app, origin }, ids) {
    const { shown: changes, more } = startOf((await diffStored(app, ids)).changes.map(withinRoom), ROOM_FOR_LIST);
    const isWhole = !more && changes.every((change) => !change.values_left_out);
    return { changes, more, rest: isWhole ? undefined : `${origin}/api/v1/diff?from=${ids.from}&to=${ids.to}` };
  },
});
