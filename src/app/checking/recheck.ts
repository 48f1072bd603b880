// Fetches a stored document's sources again, and says which still stand.
import { webUrl } from '../../addresses/web-address.ts';
import { checkAgainstSources, documentSources, type SourceNow } from '../../checks/against-sources.ts';
import { findingsOf, resultOf } from '../../checks/finding.ts';
import type { Recheck } from '../../checks/result.ts';
import { checkSignatures } from '../../checks/source-signatures.ts';
import type { KeyLoader } from '../../crypto/verdict.ts';
import { CARD } from '../../document/evidence.ts';
import { unwrapped } from '../../document/recognise.ts';
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import { ownList } from '../../formats/interface-definition/links.ts';
import { asText, type JsonObject } from '../../json/values.ts';
import { NetFailure } from '../../net/failure.ts';
import { describeStatus, isMiss } from '../../net/retrieve.ts';
import type { Session } from '../../net/session.ts';
import { fetchLinked, type GatherContext } from '../../pipeline/context.ts';
import { A2A_VERSION } from '../../pipeline/discover.ts';
import { timestamp } from '../../words/text.ts';
import type { App } from '../app.ts';
import { gatherContextFor } from '../documents/assemble.ts';
import { findDocument } from '../documents/find.ts';

async function fetchAgain(
  app: App,
  session: Session,
  { url: address, requested_url, kind }: JsonObject,
): Promise<SourceNow> {
  const [, file] = /^\/interfaces\/(.+)/.exec(asText(address)?.replace(app.settings.publicUrl ?? '', '') ?? '') ?? [];
  const own = file && ownList(file);
  if (own) return own;
  const url = webUrl(requested_url) ?? webUrl(address);
  if (!url) return { status: 'not_compared', why: 'It has no web address.' };
  const fetched = await session.fetch(url, { headers: kind === CARD ? { 'a2a-version': A2A_VERSION } : {} });
  if (fetched instanceof NetFailure) {
    return {
      status: fetched.kind === 'budget' || fetched.kind === 'throttled' ? 'not_compared' : 'unreachable',
      why: fetched.message,
    };
  }
  if (fetched.status >= 200 && fetched.status < 300) return fetched.bytes;
  return {
    status: fetched.status === 404 || fetched.status === 410 ? 'gone' : 'unreachable',
    why: describeStatus(fetched.status).why,
  };
}

async function fetchKeys(context: GatherContext, url: string): ReturnType<KeyLoader> {
  const result = await fetchLinked(context, 'Public keys', webUrl(url));
  return isMiss(result) ? result : { value: result.parsed.value, place: { url: result.url.href, ownSite: false } };
}

export async function recheck(app: App, client: string, id: string): Promise<Recheck & { doc: AgentDoc }> {
  app.limits.chargeClient(client);
  const record = await findDocument(app, id);
  const doc = unwrapped(record.original);
  app.limits.chargeAgent(id);
  return app.limits.inFlight(client, async () => {
    const context = gatherContextFor(app);
    // Twice the request budget: the rest could not be fetched in any case.
    const fetching = documentSources(doc)
      .slice(0, 64)
      .map(async (source) => [source.id, await fetchAgain(app, context.session, source.entry)] as const);
    const { sources, findings, parsed } = await checkAgainstSources(doc, new Map(await Promise.all(fetching)));
    // A source that has changed can no longer show what was signed then.
    const changed = new Set(sources.filter(({ status }) => status !== 'unchanged').map((source) => source.id));
    const unchanged = new Map([...parsed].filter(([source]) => !changed.has(source)));
    const signatures = await checkSignatures(doc, unchanged, changed, (url) => fetchKeys(context, url));
    return {
      ...resultOf([...findings, ...findingsOf('source-signature', signatures)]),
      checked_at: timestamp(app.now()),
      sources,
      doc: record.doc,
    };
  });
}
