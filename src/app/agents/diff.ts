// Two stored documents, compared.
import { diffDocuments } from '../../changes/index.ts';
import type { DocumentRecord } from '../../document/record.ts';
import type { CitedAt } from '../../document/schema/cited-at.ts';
import type { App } from '../app.ts';
import { findDocument } from '../documents/find.ts';

/** Whether the later document is what the earlier one's address has led to. */
async function isOneHistory(app: App, from: DocumentRecord, to: DocumentRecord): Promise<boolean> {
  if (!from.agentUrl || !to.agentUrl) return false;
  return from.agentUrl === to.agentUrl || (await app.store.ordinalOf(from.agentUrl, to.id)) !== undefined;
}

export async function diffStored(app: App, ids: { from: string; to: string }) {
  const [from, to] = [await findDocument(app, ids.from), await findDocument(app, ids.to)];
  // "Signed" in somebody else's document is their claim, which a diff does not repeat.
  const vouched = ({ origin }: DocumentRecord, cited: CitedAt | undefined) =>
    cited && origin === 'supplied' ? { ...cited, signed: undefined } : cited;
  const changes = (await diffDocuments(from, to)).map((change) => ({
    ...change,
    before_cited: vouched(from, change.before_cited),
    after_cited: vouched(to, change.after_cited),
  }));
  return { from, to, changes, isOneHistory: await isOneHistory(app, from, to) };
}
