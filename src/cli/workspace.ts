// Assembling on the user's own machine.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseAddress } from '../addresses/typed-address.ts';
import { type App, createApp } from '../app/app.ts';
import { assembleAddress, assembleCard, type AssemblyOptions } from '../app/documents/assemble.ts';
import { readContent, refuseUnknown, suppliedDocument } from '../app/documents/read-content.ts';
import { readSettings } from '../app/site/settings.ts';
import type { DocumentRecord } from '../document/record.ts';
import { Problem } from '../runtime/problem.ts';
import { isFile, readInput, showProgress } from './terminal.ts';

/** The user's own key and probe log. A DATABASE_URL in their environment is likely some other program's. */
export async function withApp<Result>(work: (app: App) => Promise<Result>): Promise<Result> {
  const state = join(process.env.XDG_STATE_HOME ?? join(homedir(), '.local', 'state'), 'agentdoc-viewer');
  const own = Object.entries(process.env).filter(([name, value]) => name.startsWith('AGENTDOC_') && value);
  const app = await createApp(
    readSettings({ AGENTDOC_DATA_DIR: state, ...Object.fromEntries(own), AGENTDOC_RATE_LIMIT: '0' }),
  );
  try {
    return await work(app);
  } finally {
    await app.close();
  }
}

function parseHeader(line: string): [string, string] {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+):\s*([\t\x20-\x7e]*)$/.exec(line) ?? [];
  if (!name || value === undefined) throw new Problem('bad_request', 'Write each --header as "Name: value", in ASCII.');
  return [name.toLowerCase(), value];
}

/** A mistyped file name should not be looked up as a host. */
export const isAddress = (input: string): boolean =>
  !isFile(input) && !/^(\.{0,2}\/|[^/]*\.(json|txt|csv)$)/.test(input);

export type InputOptions = AssemblyOptions & { header?: string[] };

/** The typed origin may be private, and it alone gets the user's headers. */
export function openTyped(app: App, typed: string, { header = [], ...options }: InputOptions): Promise<DocumentRecord> {
  const address = parseAddress(typed);
  const trust = { origin: address.origin, headers: Object.fromEntries(header.map(parseHeader)) };
  return assembleAddress(app, address, {
    report: showProgress,
    assembledBy: "agentdoc-viewer's command line",
    ...options,
    trust,
  });
}

export async function openInput(app: App, input: string, options: InputOptions = {}): Promise<DocumentRecord> {
  if (isAddress(input)) return openTyped(app, input, options);
  const content = readContent(await readInput(input));
  if (content.is.kind !== 'card') return suppliedDocument(content) ?? refuseUnknown(content);
  return assembleCard(app, content, {
    report: showProgress,
    assembledBy: "agentdoc-viewer's command line, from a card file",
    ...options,
  });
}
