import { z } from 'zod';
import { searchAgents } from '../app/agents/directory.ts';
import { diffStored } from '../app/agents/diff.ts';
import type { App } from '../app/app.ts';
import { checkContent, checkRecord, readChecked } from '../app/checking/check.ts';
import { findDocument } from '../app/documents/find.ts';
import { openAddress, probingFor } from '../app/documents/open-address.ts';
import { addressRequest, diffRequest, searchRequest } from '../app/requests.ts';
import type { DocumentRecord } from '../document/record.ts';
import { anyJson } from '../json/schema.ts';
import { Problem } from '../runtime/problem.ts';

export interface Caller {
  app: App;
  client: string;
  origin: string;
  report: (error: unknown) => Problem;
}

export interface Tool {
  description: string;
  input: z.ZodObject;
  /** Whether it reaches out to an agent. */
  fetches: boolean;
  run: (caller: Caller, input: never) => Promise<object>;
}

const tool = <Input extends z.ZodObject>(
  description: string,
  input: Input,
  run: (caller: Caller, input: z.infer<Input>) => Promise<object>,
  fetches = false,
): Tool => ({ description, input, run, fetches });

const id = z.string().describe("A document's id: the last part of its permalink.");

const described = ({ origin }: Caller, record: DocumentRecord) => ({
  id: record.id,
  permalink: `${origin}/d/${record.id}`,
  assembled:
    record.origin === 'supplied'
      ? 'Elsewhere. Its "verified" and "confirmed" are its own claims, not checked here.'
      : 'By this site.',
  agentdoc: record.original,
});

export const TOOLS: Record<string, Tool> = {
  assemble_agentdoc: tool(
    "Fetch an AI agent's card and what it links to, verify the signatures, probe the endpoint, and return a cited AgentDoc with a permalink.",
    addressRequest.omit({ list: true }),
    async (caller, { url, probe, fresh }) =>
      described(caller, await openAddress(caller.app, caller.client, { url, probing: probingFor(probe), fresh })),
    true,
  ),
  get_agentdoc: tool('Return a stored AgentDoc.', z.object({ id }), async (caller, input) =>
    described(caller, await findDocument(caller.app, input.id)),
  ),
  check_agentdoc: tool(
    "Run the format's checks on an AgentDoc. They judge the document, never the agent.",
    z.object({
      id: id.optional(),
      agentdoc: anyJson.optional().describe('The document itself, as an object or as text.'),
    }),
    async ({ app }, { id: stored, agentdoc }) => {
      if (stored !== undefined)
        return checkRecord({ ...(await findDocument(app, stored)), sources: await app.store.sources(stored) });
      if (agentdoc === undefined) throw new Problem('bad_request', 'Give either "id" or "agentdoc".');
      return checkContent(
        readChecked(Buffer.from(typeof agentdoc === 'string' ? agentdoc : JSON.stringify(agentdoc))).value,
      );
    },
  ),
  diff_agentdocs: tool(
    'Say what changed between two stored AgentDocs, withdrawn statements first.',
    diffRequest,
    async ({ app }, ids) => ({ changes: (await diffStored(app, ids)).changes }),
  ),
  search_agents: tool(
    'Search the agents listed on this site. The order is not a ranking.',
    searchRequest,
    ({ app }, search) => searchAgents(app, search),
  ),
};
