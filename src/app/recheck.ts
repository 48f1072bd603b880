// Fetches a stored document's sources again, and says which still stand.
import { unwrapped } from '../dialects/recognise.ts';
import { A2A_VERSION } from '../gather/discover.ts';
import { describeStatus } from '../gather/retrieve.ts';
import { webUrl } from '../model/address.ts';
import { KINDS, timestamp } from '../model/evidence.ts';
import { asText, type JsonObject } from '../model/json.ts';
import { readPackageFolder } from '../model/package-files.ts';
import type { Recheck } from '../model/results.ts';
import { NetFailure } from '../net/failure.ts';
import type { Session } from '../net/session.ts';
import { checkAgainstSources, documentSources, type SourceNow } from '../review/check/against-sources.ts';
import { resultOf } from '../review/check/finding.ts';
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

export async function recheck(app: App, client: string, id: string): Promise<Recheck & { doc: JsonObject }> {
  app.limits.chargeClient(client);
  const doc = unwrapped((await findDocument(app, id)).doc);
  app.limits.chargeAgent(id);
  return app.limits.inFlight(client, async () => {
    const { session } = errandFor(app);
    // Twice the request budget: the rest could not be fetched in any case.
    const fetching = documentSources(doc)
      .slice(0, 64)
      .map(async (source) => [source.id, await fetchAgain(app, session, source.entry)] as const);
    const { sources, findings } = await checkAgainstSources(doc, new Map(await Promise.all(fetching)));
    return { ...resultOf(findings), checked_at: timestamp(app.now()), sources, doc };
  });
}
