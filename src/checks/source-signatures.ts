// Whether what a document says of its sources' signatures holds when they are checked again.
import { isSameSite, webUrl } from '../addresses/web-address.ts';
import { isCovered, type KeyLoader, SITE_KEYS, UNSIGNED, type Verdict } from '../crypto/verdict.ts';
import { sourceKindOf, verifySource } from '../formats/index.ts';
import type { Parsed } from '../json/parse.ts';
import { asText, type JsonObject, objectsIn, textsIn } from '../json/values.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { documentSources } from './against-sources.ts';
import type { Fault } from './finding.ts';

/** Where an entry says more for a signature than checking it again shows. */
function overclaimIn({ url, key, key_publisher, uncovered }: JsonObject, verdict: Verdict): string | undefined {
  if (verdict.state !== 'verified') return `it is ${verdict.state.replace('_', ' ')}`;
  if (typeof key === 'string' && key !== verdict.key && !verdict.thumbprints.includes(key))
    return 'it is signed by another key';
  if (key_publisher === 'own-site' && !verdict.keyPlace) return 'only the document itself carries its key';
  const [home, keyUrl] = [webUrl(url), webUrl(verdict.keyPlace?.url)];
  if (key_publisher === 'own-site' && !(home && keyUrl && isSameSite(home, keyUrl)))
    return 'another site publishes its key';
  const listed = new Set(textsIn(uncovered));
  const hidden = Array.isArray(uncovered) ? verdict.uncovered.find((pointer) => !listed.has(pointer)) : undefined;
  return hidden && `its signature also leaves out ${hidden}`;
}

/** How a key set that is not among the sources at hand is got, and when its keys have to be in force. */
export interface KeysNow {
  fetch: (url: string) => Promise<Awaited<ReturnType<KeyLoader>> & { isOutage?: boolean }>;
  at: Date;
}

/** `missing` holds the sources whose bytes are not at hand. Without `now`, keys are judged as of the assembly. */
export async function checkSignatures(
  doc: JsonObject,
  parsed: Map<string, Parsed>,
  missing: Set<unknown>,
  now?: KeysNow,
): Promise<Fault[]> {
  const sources = documentSources(doc);
  const ownKeys = sources.find(({ entry }) => entry.key_publisher === 'own-site')?.entry.key_origin;
  const keysAt: KeysNow['fetch'] = async (url) => {
    const holder = sources.find(
      ({ id, entry }) => parsed.has(id) && (entry.url === url || entry.requested_url === url),
    );
    const value = parsed.get(holder?.id ?? '')?.value;
    if (!holder || !value) return (await now?.fetch(url)) ?? { why: 'It is not in the bundle.' };
    return { value, place: { url, ownSite: holder.entry.url === ownKeys } };
  };

  const faults: Fault[] = [];
  const verdicts = new Map<unknown, Verdict>();
  // What is wrong with a whole source is said once, and not again for each fact from it.
  const reported = new Set(missing);
  for (const { id, entry, pointer } of sources) {
    const source = parsed.get(id);
    if (entry.signature === 'verified' && sourceKindOf(asText(entry.kind) ?? '')?.site)
      faults.push([pointer, `"${id}" is said to be verified, and a page or a file of a site carries no signature.`]);
    if (!source || verdicts.has(id)) continue;
    await yieldToEventLoop();
    const outages: string[] = [];
    const loadKeys: KeyLoader = async (url) => {
      const loaded = await keysAt(url === SITE_KEYS ? (URL.parse(url, asText(entry.url))?.href ?? url) : url);
      if (loaded.isOutage && 'why' in loaded) outages.push(loaded.why);
      return loaded;
    };
    const at = now?.at ?? new Date(asText(entry.fetched_at) ?? asText(doc.assembled_at) ?? '');
    const verdict = await verifySource(asText(entry.kind) ?? '', source, loadKeys, at.getTime() ? at : new Date());
    verdicts.set(id, verdict);
    const overclaim = entry.signature === 'verified' ? overclaimIn(entry, verdict) : undefined;
    if (!overclaim) continue;
    const [outage] = outages;
    if (outage !== undefined || verdict.state !== 'verified') reported.add(id);
    faults.push(
      outage === undefined
        ? [
            pointer,
            `"${id}" is said to be verified, and here ${overclaim}. ${'why' in verdict ? verdict.why : ''}`.trim(),
          ]
        : [
            pointer,
            `The signature of "${id}" could not be checked again, since its keys could not be fetched. ${outage}`,
            'warning',
          ],
    );
  }
  for (const list of ['citations', 'also_stated']) {
    for (const [index, { source, pointer, signed }] of objectsIn(doc[list]).entries()) {
      if (signed !== true || reported.has(source)) continue;
      if (typeof pointer !== 'string' || !isCovered(verdicts.get(source) ?? UNSIGNED, pointer))
        faults.push([`/${list}/${index}`, 'This is marked signed, and no signature covers it.']);
    }
  }
  return faults;
}
