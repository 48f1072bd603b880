// Fetches a stored document's sources again, and says which still stand.
import { webUrl } from '../../addresses/web-address.ts';
import { checkAgainstSources, documentSources, faultsOf, type SourceNow } from '../../checks/against-sources.ts';
import { assemblyFindings } from '../../checks/assembler.ts';
import { findingsOf, resultOf } from '../../checks/finding.ts';
import type { Recheck } from '../../checks/result.ts';
import { checkSignatures, type KeysNow } from '../../checks/source-signatures.ts';
import { digestOf } from '../../crypto/canonical.ts';
import { verifyAssembler } from '../../document/assembly-signature.ts';
import { CARD } from '../../document/evidence.ts';
import { unwrapped } from '../../document/recognise.ts';
import type { DocumentRecord } from '../../document/record.ts';
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import { sourceKindOf } from '../../formats/index.ts';
import { ownList } from '../../formats/interface-definition/links.ts';
import { asText, type JsonObject } from '../../json/values.ts';
import { NetFailure } from '../../net/failure.ts';
import { leadsToLogin, LOGIN, redirectsToLogin } from '../../net/login.ts';
import { describeStatus, isMiss, isOurLimit, isWebPage, missOf } from '../../net/retrieve.ts';
import type { Session } from '../../net/session.ts';
import { type SiteFetcher, siteFetcher } from '../../net/site-fetcher.ts';
import { fetchLinked, type GatherContext } from '../../pipeline/context.ts';
import { A2A_VERSION } from '../../pipeline/look.ts';
import { siteAskFor } from '../../pipeline/site/visit.ts';
import { ASSEMBLY_LIMIT } from '../../runtime/limits.ts';
import { timestamp } from '../../words/text.ts';
import type { App } from '../app.ts';
import { gatherContextFor } from '../documents/assemble.ts';
import { findUnanswered } from '../documents/find.ts';
import { changesSince, otherStatuses, reassemble } from './reassemble.ts';

async function fetchAgain(
  app: App,
  session: Session,
  fetchSite: SiteFetcher,
  { url: address, requested_url, kind }: JsonObject,
): Promise<SourceNow> {
  const [, file] = /^\/interfaces\/(.+)/.exec(asText(address)?.replace(app.settings.publicUrl ?? '', '') ?? '') ?? [];
  const own = file && ownList(file);
  if (own) return own;
  const url = webUrl(requested_url) ?? webUrl(address);
  if (!url) return { status: 'not_compared', why: 'It has no web address.' };
  const { site, isProbeAnswer } = sourceKindOf(asText(kind) ?? '') ?? {};
  if (isProbeAnswer) return { status: 'not_compared', why: 'It is the answer to a probe, and a check sends none.' };
  const fetched = await (site
    ? fetchSite(url, siteAskFor(site))
    : session.get(url, kind === CARD ? { headers: { 'a2a-version': A2A_VERSION } } : {}));
  if (fetched instanceof NetFailure) {
    return {
      status: isOurLimit(missOf(fetched)) ? 'not_compared' : 'unreachable',
      why: fetched.message,
    };
  }
  // A page may have a login in its corner.
  const isLogin = site ? redirectsToLogin(url, fetched) : isWebPage(fetched.bytes) && leadsToLogin(url, fetched);
  if (isLogin) return { status: 'unreachable', why: LOGIN.why };
  if (fetched.status >= 200 && fetched.status < 300) return fetched.bytes;
  return {
    status: fetched.status === 404 || fetched.status === 410 ? 'gone' : 'unreachable',
    why: describeStatus(fetched.status).why,
  };
}

const QUERY_NOT_KEPT: SourceNow = {
  status: 'not_compared',
  why: 'It was fetched with a query string that was not kept, and does not answer the same without it.',
};

/** An assembly of ours has no agent's address only where a query string was withheld from it. */
function neededQuery({ origin, agentUrl }: DocumentRecord, { kind, digest }: JsonObject, now: SourceNow): boolean {
  // The query string went to the card, and to the files that stand beside one.
  const gotQuery = kind === CARD || sourceKindOf(asText(kind) ?? '')?.standsAlone !== undefined;
  const isSame = now instanceof Uint8Array && digestOf(now) === digest;
  return origin === 'assembled' && !agentUrl && gotQuery && !isSame;
}

async function fetchKeys(context: GatherContext, url: string): ReturnType<KeysNow['fetch']> {
  const result = await fetchLinked(context, 'Public keys', webUrl(url));
  if (isMiss(result))
    return { why: result.why, isOutage: result.cause !== 'absent' && result.cause !== 'unacceptable' };
  return { value: result.parsed.value, place: { url: result.url.href, ownSite: false } };
}

async function checkNow(app: App, record: DocumentRecord): Promise<Recheck> {
  const doc = unwrapped(record.original);
  const home = webUrl(record.doc.sources[0]?.url);
  const meter = app.limits.meter(record.origin !== 'assembled');
  if (home && record.origin === 'assembled') meter.enter(home);
  // One session serves every step, so that nothing is fetched twice, and every address is asked anew.
  const context = gatherContextFor(app, { fresh: true }, { meter });
  const fetchSite = siteFetcher(context.session, home);
  // Twice the request budget: the rest could not be fetched in any case.
  const fetching = documentSources(doc)
    .slice(0, 2 * ASSEMBLY_LIMIT.requests)
    .map(async ({ id, entry }) => {
      const now = await fetchAgain(app, context.session, fetchSite, entry);
      return [id, neededQuery(record, entry, now) ? QUERY_NOT_KEPT : now] as const;
    });
  const [fetched, again] = await Promise.all([Promise.all(fetching), reassemble(app, context, record)]);
  const { sources: files, findings, parsed } = await checkAgainstSources(doc, new Map(fetched), true);

  // A source that has changed can no longer show what was signed then.
  const changed = new Set(files.filter(({ status }) => status !== 'unchanged').map(({ id }) => id));
  const unchanged = new Map([...parsed].filter(([id]) => !changed.has(id)));
  const keys = { fetch: (url: string) => fetchKeys(context, url), at: app.now() };
  const signatures = await checkSignatures(doc, unchanged, changed, keys);
  meter.refuseIfCutShort();

  // Without its query string, the address may serve another agent's card.
  const now = fetched[0]?.[1] === QUERY_NOT_KEPT ? undefined : again;
  const others = otherStatuses(record.doc, now?.doc);
  const sources = [...files, ...others];
  return {
    ...resultOf([
      ...findings,
      ...findingsOf(
        'source-digest',
        others.flatMap((status) => faultsOf(status, '/sources')),
      ),
      ...findingsOf('source-signature', signatures),
      ...assemblyFindings(verifyAssembler(record.original)),
    ]),
    checked_at: timestamp(app.now()),
    sources,
    changes: now && (await changesSince(record, now, sources)),
  };
}

export async function recheck(app: App, client: string, id: string): Promise<Recheck & { doc: AgentDoc }> {
  app.limits.chargeClient(client);
  const record = await findUnanswered(app, id);
  app.limits.chargeAgent(client, id);
  return { ...(await app.limits.inFlight(client, () => checkNow(app, record))), doc: record.doc };
}
