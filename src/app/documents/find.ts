// Finding what was stored.
import { writeBundle } from '../../document/bundle.ts';
import { readLeniently } from '../../document/lenient.ts';
import type { DocumentRecord, SourceBytes } from '../../document/record.ts';
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import type { JsonObject } from '../../json/values.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { Problem } from '../../runtime/problem.ts';
import type { StoredDocument } from '../../store/documents.ts';
import { withAnswersAhead } from '../../topics/answer-ahead.ts';
import type { App } from '../app.ts';

export const isId = (text: string): boolean => /^[\da-f]{32}$/.test(text);

export const removed = () =>
  new Problem('removed', "This site's operator removed that document, and it will not come back.");

export async function findStored({ store }: Pick<App, 'store'>, id: string): Promise<StoredDocument> {
  const found = isId(id) ? await store.find(id) : undefined;
  if (found === 'removed') throw removed();
  if (!found) throw new Problem('not_found', 'No document has that id here. Check that the link was copied whole.');
  return found;
}

export function withDocument(stored: StoredDocument): DocumentRecord {
  const original = JSON.parse(stored.json) as JsonObject;
  // Our own older documents lack these two members, and are otherwise of today's type.
  const upgraded = () => ({ passages: [], looked: [], ...original }) as unknown as AgentDoc;
  return { ...stored, original, doc: stored.origin === 'supplied' ? readLeniently(original) : upgraded(), sources: [] };
}

/** For a caller that asks the document none of a buyer's questions. */
export async function findUnanswered(app: App, id: string): Promise<DocumentRecord> {
  const stored = await findStored(app, id);
  await yieldToEventLoop();
  return withDocument(stored);
}

/** Without its sources' bytes, which few callers need. */
export const findDocument = async (app: App, id: string): Promise<DocumentRecord> =>
  withAnswersAhead(await findUnanswered(app, id));

/** For a document that history or a comparison names, and that may since have been removed. */
export async function findIfStored({ store }: Pick<App, 'store'>, id: string): Promise<DocumentRecord | undefined> {
  const found = await store.find(id);
  return typeof found === 'object' ? withAnswersAhead(withDocument(found)) : undefined;
}

export async function findSource(app: App, id: string, sourceId: string): Promise<SourceBytes> {
  const [source] = isId(id) ? await app.store.sources(id, sourceId) : [];
  if (source) return source;
  await findStored(app, id);
  throw new Problem(
    'not_found',
    "No bytes are kept here for that source. An observation has none, and neither has a source in somebody else's document.",
  );
}

export async function bundleOf(app: App, id: string): Promise<JsonObject> {
  const { original } = await findUnanswered(app, id);
  return writeBundle(original, await app.store.sources(id));
}
