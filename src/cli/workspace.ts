// Assembling on the user's own machine.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseAddress } from '../addresses/typed-address.ts';
import { type App, createApp } from '../app/app.ts';
import { assembleAddress, assembleCard, type AssemblyOptions } from '../app/documents/assemble.ts';
import { readContent, refuseUnknown, suppliedDocument } from '../app/documents/read-content.ts';
import { assembleLocalCopy } from '../app/publishing/local-copy.ts';
import { proxyVariables, readSettings } from '../app/site/settings.ts';
import type { DocumentRecord } from '../document/record.ts';
import { Problem } from '../runtime/problem.ts';
import { isFile, isFolder, readInput, showProgress } from './terminal.ts';

/** The user's own key and probe log. A DATABASE_URL in their environment is likely some other program's. */
export async function withApp<Result>(work: (app: App) => Promise<Result>): Promise<Result> {
  const state = join(process.env.XDG_STATE_HOME ?? join(homedir(), '.local', 'state'), 'agentdoc-viewer');
  const own = Object.entries(process.env).filter(([name, value]) => name.startsWith('AGENTDOC_') && value);
  const app = await createApp(
    readSettings({
      AGENTDOC_DATA_DIR: state,
      ...proxyVariables(process.env),
      ...Object.fromEntries(own),
      AGENTDOC_RATE_LIMIT: '0',
    }),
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

export type InputOptions = AssemblyOptions & { header?: string[]; as?: string[] };

const BY_COMMAND = "agentdoc-viewer's command line";

/** The typed origin may be private, and it alone gets the user's headers. */
export function openTyped(app: App, typed: string, { header = [], ...options }: InputOptions): Promise<DocumentRecord> {
  const address = parseAddress(typed);
  const trust = { origin: address.origin, headers: Object.fromEntries(header.map(parseHeader)) };
  return assembleAddress(app, address, {
    report: showProgress,
    assembledBy: BY_COMMAND,
    ...options,
    trust,
  });
}

function openLocalCopy(app: App, input: string, origins: string[], { header = [], ...options }: InputOptions) {
  if (!isFolder(input) && !(isAddress(input) && /[.:]|^localhost/.test(input))) {
    throw new Problem(
      'bad_request',
      `--as reads a folder or a local server, and ${input} is neither. Give the folder that holds .well-known.`,
    );
  }
  const copy = isFolder(input) ? { folder: input } : { server: parseAddress(input) };
  const headers = Object.fromEntries(header.map(parseHeader));
  return assembleLocalCopy(app, copy, origins, { report: showProgress, assembledBy: BY_COMMAND, ...options, headers });
}

export async function openInput(app: App, input: string, options: InputOptions = {}): Promise<DocumentRecord> {
  if (options.as) return openLocalCopy(app, input, options.as, options);
  // A folder may be named after the host that it is for, and then the host is meant.
  if (isFolder(input) && !(isAddress(input) && input.includes('.') && !input.startsWith('.')))
    throw new Problem('bad_request', `${input} is a folder. Say where it will be served, with --as https://your.site.`);
  if (isAddress(input)) return openTyped(app, input, options);
  const content = readContent(await readInput(input));
  if (content.is.kind !== 'card') return suppliedDocument(content) ?? refuseUnknown(content);
  return assembleCard(app, content, {
    report: showProgress,
    assembledBy: `${BY_COMMAND}, from a card file`,
    ...options,
  });
}
