// Everything that a document's page shows besides the document.
import { readFileSync } from 'node:fs';
import { isWrappedAgentDoc, unwrapped } from '../dialects/recognise.ts';
import { asObject, type Json, type JsonObject } from '../model/json.ts';
import type { Assembler, Opened, SourceBytes } from '../model/opened.ts';
import { breathe } from '../model/breathe.ts';
import { packagePath } from '../model/package-files.ts';
import { parseIfJson } from '../model/parse.ts';
import { childPointer } from '../model/pointer.ts';
import { looksLikeCredential } from '../model/secrets.ts';
import type { DocumentView } from '../model/view.ts';
import { documentSources } from '../review/check/against-sources.ts';
import { verifyAssembler } from '../review/check/assembler.ts';
import { checkOffline } from '../review/check/offline.ts';
import { checkDocument } from '../review/check/static-checks.ts';
import type { App } from './app.ts';
import { findDocument } from './documents.ts';
import { lintOf } from './lint.ts';

async function assemblerOf(app: App, { origin, doc }: Opened): Promise<Assembler> {
  // We signed it ourselves before we stored it.
  if (origin === 'assembled') return { by: 'this-site', key: asObject((doc.signatures as Json[])[0]).by as string };
  const verdict = verifyAssembler(doc);
  if (verdict.state === 'unsigned') return { by: 'nobody' };
  if (verdict.state !== 'verified') return { by: 'unproven', signature: verdict.state, why: verdict.why };
  return { by: (await app.store.keys()).includes(verdict.key) ? 'this-site' : 'another-key', key: verdict.key };
}

function masked(value: Json, pointer = ''): Json {
  if (typeof value === 'string')
    return looksLikeCredential(pointer, value) ? '(withheld: it looks like a credential)' : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item, index) => masked(item, childPointer(pointer, index)));
  return Object.fromEntries(
    Object.entries(value).map(([key, child = null]) => [key, masked(child, childPointer(pointer, key))]),
  );
}

/** A source as its JSON pane shows it. */
export const sourceForDisplay = ({ bytes }: SourceBytes): Json =>
  masked(parseIfJson(bytes)?.value ?? '(This source is not JSON.)');

async function viewOf(app: App, opened: Opened): Promise<DocumentView> {
  const doc = unwrapped(opened.doc);
  const { doc: _inner, ...wrapper } = opened.doc;
  const isBundle = opened.origin === 'supplied' && opened.sources.length > 0;
  const assembler = await assemblerOf(app, opened);
  await breathe();
  const checks = isBundle
    ? await checkOffline(opened.doc, new Map(opened.sources.map(({ id, bytes }) => [id, bytes])))
    : await checkDocument(doc);
  await breathe();
  return {
    doc,
    size: opened.json.length,
    wrapper: isWrappedAgentDoc(opened.doc) ? wrapper : undefined,
    origin: opened.origin,
    assembler,
    checks,
    isBundle,
    lint: lintOf(opened),
    sourceIds: (opened.origin === 'supplied' ? opened.sources : documentSources(doc)).map(({ id }) => id),
    now: app.now(),
  };
}

/** For a document with no permalink, whose page has to carry its sources itself. */
export async function previewOf(app: App, opened: Opened): Promise<DocumentView> {
  const view = await viewOf(app, { ...opened, doc: JSON.parse(opened.json) as JsonObject });
  return { ...view, inlineSources: new Map(opened.sources.map((source) => [source.id, sourceForDisplay(source)])) };
}

export async function viewStored(app: App, id: string): Promise<DocumentView> {
  const opened = await findDocument(app, id);
  const { agentUrl, origin } = opened;
  const sources = await app.store.sources(id, origin === 'supplied' ? undefined : 'card');
  const [latest] = agentUrl ? await app.store.snapshots(agentUrl, 1) : [];
  return {
    ...(await viewOf(app, { ...opened, sources })),
    id,
    agentUrl,
    successor:
      latest && latest.document_id !== id ? { id: latest.document_id, assembled_at: latest.assembled_at } : undefined,
    isListed: agentUrl !== undefined && (await app.store.isListed(agentUrl)),
  };
}

export const documentForDisplay = async (app: App, id: string): Promise<JsonObject> =>
  unwrapped((await findDocument(app, id)).doc);

export function exampleView(app: App): DocumentView {
  const json = readFileSync(packagePath('content', 'example.json'), 'utf8');
  return {
    doc: JSON.parse(json) as JsonObject,
    size: json.length,
    origin: 'example',
    assembler: { by: 'nobody' },
    sourceIds: [],
    now: app.now(),
  };
}
