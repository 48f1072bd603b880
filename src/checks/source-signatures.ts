// Whether what a document says of its sources' signatures holds when they are checked again.
import { isSameSite, webUrl } from '../addresses/web-address.ts';
import { isCovered, type KeyLoader, UNSIGNED, type Verdict } from '../crypto/verdict.ts';
import { verifySource } from '../formats/index.ts';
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

const NOT_AT_HAND: KeyLoader = () => Promise.resolve({ why: 'It is not in the bundle.' });

/** `missing` holds the sources whose bytes are not at hand. `fetchKeys` gets a key set that the document does not list. */
export async function checkSignatures(
  doc: JsonObject,
  parsed: Map<string, Parsed>,
  missing: Set<unknown>,
  fetchKeys = NOT_AT_HAND,
): Promise<Fault[]> {
  const sources = documentSources(doc);
  const loadKeys: KeyLoader = (url) => {
    const holder = sources.find(
      ({ id, entry }) => parsed.has(id) && (entry.url === url || entry.requested_url === url),
    );
    const value = parsed.get(holder?.id ?? '')?.value;
    if (!holder || !value) return fetchKeys(url);
    return Promise.resolve({ value, place: { url, ownSite: holder.entry.url === ownKeys } });
  };
  const ownKeys = sources.find(({ entry }) => entry.key_publisher === 'own-site')?.entry.key_origin;
  const faults: Fault[] = [];
  const verdicts = new Map<unknown, Verdict>();
  for (const { id, entry, pointer } of sources) {
    const source = parsed.get(id);
    if (!source || verdicts.has(id)) continue;
    await yieldToEventLoop();
    const verdict = await verifySource(asText(entry.kind) ?? '', source, loadKeys);
    verdicts.set(id, verdict);
    const overclaim = entry.signature === 'verified' ? overclaimIn(entry, verdict) : undefined;
    if (overclaim) faults.push([pointer, `"${id}" is said to be verified, and here ${overclaim}.`]);
  }
  for (const list of ['citations', 'also_stated']) {
    for (const [index, { source, pointer, signed }] of objectsIn(doc[list]).entries()) {
      // A source whose bytes are missing is reported as that, once.
      if (signed !== true || missing.has(source)) continue;
      if (typeof pointer !== 'string' || !isCovered(verdicts.get(source) ?? UNSIGNED, pointer))
        faults.push([`/${list}/${index}`, 'This is marked signed, and no signature covers it.']);
    }
  }
  return faults;
}
