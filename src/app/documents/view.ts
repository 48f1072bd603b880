// Everything that a document's page shows besides the document.
import type { DocumentView } from '../../components/document/view.ts';
import type { PaneText } from '../../components/json/highlight.ts';
import { verifyAssembler } from '../../document/assembly-signature.ts';
import { readLeniently } from '../../document/lenient.ts';
import { isWrappedAgentDoc, unwrapped } from '../../document/recognise.ts';
import type { AssemblySignature, DocumentRecord } from '../../document/record.ts';
import type { JsonObject } from '../../json/values.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { packagePath } from '../../runtime/package-files.ts';
import { withAnswersAhead } from '../../topics/answer-ahead.ts';
import { changesSince } from '../agents/watchlist.ts';
import type { App } from '../app.ts';
import { checkRecord, isFromBundle } from '../checking/check.ts';
import { lintOf } from '../checking/lint.ts';
import { findDocument, findIfStored, findUnanswered, isId, withDocument } from './find.ts';
import { sourceForDisplay } from './source-text.ts';
import { readFileSync } from 'node:fs';

async function assemblySignatureOf(app: App, { origin, doc, original }: DocumentRecord): Promise<AssemblySignature> {
  // We signed it ourselves before we stored it.
  if (origin === 'assembled' && doc.signatures[0]) return { by: 'this-site', key: doc.signatures[0].by };
  const verdict = verifyAssembler(original);
  if (verdict.state === 'unsigned') return { by: 'nobody' };
  if (verdict.state !== 'verified') return { by: 'unproven', signature: verdict.state, why: verdict.why };
  return { by: (await app.store.keys()).includes(verdict.key) ? 'this-site' : 'another-key', key: verdict.key };
}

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
    json: original === record.original ? record.json : JSON.stringify(original),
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
  const view = await viewOf(app, await withAnswersAhead({ ...withDocument(record), sources: record.sources }));
  const inlineSources = new Map<string, PaneText>();
  for (const source of record.sources) inlineSources.set(source.id, await sourceForDisplay(record.doc, source));
  return { ...view, inlineSources };
}

/** Only another reading of the same agent is something that this one changed from. */
async function changesFrom(app: App, earlierId: string, record: DocumentRecord): Promise<DocumentView['since']> {
  const earlier = isId(earlierId) ? await findIfStored(app, earlierId) : undefined;
  if (!earlier?.agentUrl || !record.agentUrl) return undefined;
  return { id: earlier.id, at: earlier.doc.assembled_at, changes: await changesSince(app, earlier.id, record.id) };
}

export async function viewStored(app: App, id: string, sinceId?: string | null): Promise<DocumentView> {
  const record = await findDocument(app, id);
  const { agentUrl, origin } = record;
  const sources = await app.store.sources(id, origin === 'supplied' ? undefined : 'card');
  const [latest] = agentUrl ? await app.store.snapshots(agentUrl, 1) : [];
  return {
    ...(await viewOf(app, { ...record, sources })),
    id,
    agentUrl,
    since: sinceId ? await changesFrom(app, sinceId, record) : undefined,
    successor:
      latest && latest.document_id !== id && latest.assembled_at >= record.doc.assembled_at
        ? { id: latest.document_id, assembled_at: latest.assembled_at }
        : undefined,
    isListed: agentUrl !== undefined && (await app.store.isListed(agentUrl)),
  };
}

export const documentForDisplay = async (app: App, id: string): Promise<PaneText> => ({
  syntax: 'json',
  text: JSON.stringify(unwrapped((await findUnanswered(app, id)).original)),
});

export function exampleView(app: App): DocumentView {
  const json = readFileSync(packagePath('content', 'example.json'), 'utf8');
  const original = JSON.parse(json) as JsonObject;
  return {
    doc: readLeniently(original),
    original,
    json,
    origin: 'example',
    assembler: { by: 'nobody' },
    sourceIds: [],
    now: app.now(),
  };
}
