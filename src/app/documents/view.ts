// Everything that a document's page shows besides the document.
import { readFileSync } from 'node:fs';
import type { DocumentView } from '../../components/document/view.ts';
import { verifyAssembler } from '../../document/assembly-signature.ts';
import { readLeniently } from '../../document/lenient.ts';
import { isWrappedAgentDoc, unwrapped } from '../../document/recognise.ts';
import type { AssemblySignature, DocumentRecord, SourceBytes } from '../../document/record.ts';
import { parseIfJson } from '../../json/parse.ts';
import { childPointer } from '../../json/pointer.ts';
import { looksLikeCredential } from '../../json/secrets.ts';
import type { Json, JsonObject } from '../../json/values.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { packagePath } from '../../runtime/package-files.ts';
import type { App } from '../app.ts';
import { checkRecord, isFromBundle } from '../checking/check.ts';
import { lintOf } from '../checking/lint.ts';
import { findDocument, withDocument } from './find.ts';

async function assemblySignatureOf(app: App, { origin, doc, original }: DocumentRecord): Promise<AssemblySignature> {
  // We signed it ourselves before we stored it.
  if (origin === 'assembled') return { by: 'this-site', key: doc.signatures[0]?.by ?? '' };
  const verdict = verifyAssembler(original);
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

async function viewOf(app: App, record: DocumentRecord): Promise<DocumentView> {
  const { doc } = record;
  const original = unwrapped(record.original);
  const { doc: _inner, ...wrapper } = record.original;
  const assembler = await assemblySignatureOf(app, record);
  await yieldToEventLoop();
  const checks = await checkRecord(record);
  await yieldToEventLoop();
  return {
    doc,
    original,
    size: record.json.length,
    wrapper: isWrappedAgentDoc(record.original) ? wrapper : undefined,
    origin: record.origin,
    assembler,
    checks,
    isBundle: isFromBundle(record),
    lint: lintOf(record),
    sourceIds: (record.origin === 'supplied' ? record.sources : doc.sources.filter(({ digest }) => digest)).map(
      ({ id }) => id,
    ),
    now: app.now(),
  };
}

/** For a document with no permalink, whose page has to carry its sources itself. */
export async function previewOf(app: App, record: DocumentRecord): Promise<DocumentView> {
  const view = await viewOf(app, { ...withDocument(record), sources: record.sources });
  return { ...view, inlineSources: new Map(record.sources.map((source) => [source.id, sourceForDisplay(source)])) };
}

export async function viewStored(app: App, id: string): Promise<DocumentView> {
  const record = await findDocument(app, id);
  const { agentUrl, origin } = record;
  const sources = await app.store.sources(id, origin === 'supplied' ? undefined : 'card');
  const [latest] = agentUrl ? await app.store.snapshots(agentUrl, 1) : [];
  return {
    ...(await viewOf(app, { ...record, sources })),
    id,
    agentUrl,
    successor:
      latest && latest.document_id !== id && latest.assembled_at >= record.doc.assembled_at
        ? { id: latest.document_id, assembled_at: latest.assembled_at }
        : undefined,
    isListed: agentUrl !== undefined && (await app.store.isListed(agentUrl)),
  };
}

export const documentForDisplay = async (app: App, id: string): Promise<JsonObject> =>
  unwrapped((await findDocument(app, id)).original);

export function exampleView(app: App): DocumentView {
  const json = readFileSync(packagePath('content', 'example.json'), 'utf8');
  const original = JSON.parse(json) as JsonObject;
  return {
    doc: readLeniently(original),
    original,
    size: json.length,
    origin: 'example',
    assembler: { by: 'nobody' },
    sourceIds: [],
    now: app.now(),
  };
}
