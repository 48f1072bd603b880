// Fetches a stored document's sources again, and says which still stand.
import { unwrapped } from '../dialects/recognise.ts';
import { A2A_VERSION } from '../gather/discover.ts';
import { type Errand, follow } from '../gather/errand.ts';
import { describeStatus, isMiss } from '../gather/retrieve.ts';
import { webUrl } from '../model/address.ts';
import { KINDS, timestamp } from '../model/evidence.ts';
import { asText, type JsonObject } from '../model/json.ts';
import { readPackageFolder } from '../model/package-files.ts';
import type { Recheck } from '../model/results.ts';
import { NetFailure } from '../net/failure.ts';
import type { Session } from '../net/session.ts';
import { checkAgainstSources, documentSources, type SourceNow } from '../review/check/against-sources.ts';
import { findingsOf, resultOf } from '../review/check/finding.ts';
import { checkSignatures } from '../review/check/source-signatures.ts';
import type { KeyLoader } from '../signatures/card-keys.ts';
import type { App } from './app.ts';
import { errandFor } from './assembly.ts';
import { findDocument } from './documents.ts';

async function fetchAgain(
  app: App,
  session: Session,
  { url: address, requested_url, kind }: JsonObject,
): Promise<SourceNow> {
  const [, ownList] =
    /^\/interfaces\/(.+)/.exec(asText(address)?.replace(app.settings.publicUrl ?? '', '') ?? '') ?? [];
  const own = ownList && readPackageFolder('content', 'interfaces').get(ownList);
  if (own) return own;
  const url = webUrl(requested_url) ?? webUrl(address);
  if (!url) return { status: 'not_compared', why: 'It has no web address.' };
  const fetched = await session.fetch(url, { headers: kind === KINDS.card ? { 'a2a-version': A2A_VERSION } : {} });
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

async function fetchKeys(errand: Errand, url: string): ReturnType<KeyLoader> {
  const result = await follow(errand, 'Signing key', url);
  return isMiss(result)
    ? result
    : { value: result.parsed.value, place: { url: result.url.href, sourceId: '', ownSite: false } };
}

export async function recheck(app: App, client: string, id: string): Promise<Recheck & { doc: JsonObject }> {
  app.limits.chargeClient(client);
  const doc = unwrapped((await findDocument(app, id)).doc);
  app.limits.chargeAgent(id);
  return app.limits.inFlight(client, async () => {
    const errand = errandFor(app);
    // Twice the request budget: the rest could not be fetched in any case.
    const fetching = documentSources(doc)
      .slice(0, 64)
      .map(async (source) => [source.id, await fetchAgain(app, errand.session, source.entry)] as const);
    const { sources, findings, parsed } = await checkAgainstSources(doc, new Map(await Promise.all(fetching)));
    // A source that has changed can no longer show what was signed then.
    const changed = new Set(sources.filter(({ status }) => status !== 'unchanged').map((source) => source.id));
    const unchanged = new Map([...parsed].filter(([source]) => !changed.has(source)));
    const signatures = await checkSignatures(doc, unchanged, changed, (url) => fetchKeys(errand, url));
    return {
      ...resultOf([...findings, ...findingsOf('source-signature', signatures)]),
      checked_at: timestamp(app.now()),
      sources,
      doc,
    };
  });
}
