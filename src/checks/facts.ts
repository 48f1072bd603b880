// `fact-in-source`. With a citation, a fact must stand at the very place cited, so 30 is not found inside 2030.
import { isDeepStrictEqual } from 'node:util';
import { isMet } from '../document/restatement.ts';
import { FORMATS } from '../formats/index.ts';
import { keysOf, leavesOf, valueAt } from '../json/pointer.ts';
import { looksLikeCredential } from '../json/secrets.ts';
import { asObject, asText, type Json, type JsonObject, objectsIn, textsIn } from '../json/values.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { clipped } from '../words/text.ts';
import { type Fault, sectionsOf } from './finding.ts';

const NOT_A_FACT =
  /\/(from|\w+_from|confirmed_at|confirmed_by|declared_in|failed_at|failed_by|kind|offered|protocol|record|scopes?|signature|state|visibility)(\/|$)/;
/** Past this many characters searched, loose matching stops and says so. */
const SEARCH_BUDGET = 50_000_000;
/** What any search counts as, so that many small sources cannot make them endless. */
const LEAST_SEARCH = 200;
/** Several times what the largest document needs. Citations that overlap could need its square. */
const MOST_VALUES_COMPARED = 300_000;

/** Every name and value at or below a pointer. */
function wordsAt(source: Json | undefined, pointer: string): Set<string> {
  const words = new Set(keysOf(pointer).slice(-1));
  (function collect(value: Json | undefined): void {
    if (value === undefined) return;
    if (typeof value !== 'object' || value === null) return void words.add(String(value));
    for (const [key, child] of Object.entries(value)) {
      if (!Array.isArray(value)) words.add(key);
      collect(child);
    }
  })(valueAt(source, pointer));
  return words;
}

const shown = (value: Json) => clipped(JSON.stringify(value), 80);

/** Says that a value is not at its place, and what is there if that is one value that may be shown. */
function notThere(value: Json, source: Json | undefined, pointer: string, id: string): string {
  const there = valueAt(source, pointer);
  const isShown =
    typeof there === 'string'
      ? !looksLikeCredential(pointer, there)
      : typeof there === 'number' || typeof there === 'boolean';
  return `${shown(value)} is not at ${pointer} in "${id}"${isShown ? `, which says ${shown(there ?? null)}` : ''}.`;
}

const RESTATEMENTS = FORMATS.flatMap(({ restatements = [] }) => restatements);

function isRestatement(at: string, value: Json, source: Json | undefined, pointer: string): boolean {
  const [key, said] = [keysOf(pointer).at(-1) ?? '', valueAt(source, pointer)];
  return RESTATEMENTS.some((row) => row.at.test(at) && isDeepStrictEqual(row.means, value) && isMet(row, key, said));
}

const observationsIn = (doc: JsonObject) =>
  new Set(objectsIn(doc.sources).flatMap(({ id, kind }) => (kind === 'observation' ? [id] : [])));

/** Faults among cited facts, and the pointers that citations account for. */
async function checkCited(
  doc: JsonObject,
  readable: Map<string, Json>,
): Promise<{ faults: Fault[]; cited: Set<string> }> {
  const observations = observationsIn(doc);
  const words = new Map<string, Set<string>>();
  const faults: Fault[] = [];
  const cited = new Set<string>();
  let work = 0;
  for (const { at, source, pointer, restated } of objectsIn(doc.citations)) {
    const id = asText(source) ?? '';
    if (typeof at !== 'string' || (typeof pointer !== 'string' && !observations.has(id))) continue;
    if (work > MOST_VALUES_COMPARED)
      return { faults: [...faults, ['/citations', 'The citations overlap too much to be checked.']], cited };
    await yieldToEventLoop();
    const leaves = leavesOf(valueAt(doc, at), at);
    work += leaves.length;
    for (const [leaf] of leaves) cited.add(leaf);
    if (typeof pointer !== 'string' || !readable.has(id)) continue;
    if (valueAt(readable.get(id), pointer) === undefined) {
      faults.push([at, `It cites ${pointer} in "${id}", and there is nothing there.`]);
      continue;
    }
    if (restated === true) {
      const value = valueAt(doc, at) ?? null;
      if (!isRestatement(at, value, readable.get(id), pointer))
        faults.push([at, `No closed table gives ${shown(value)} for what stands at ${pointer} in "${id}".`]);
      continue;
    }
    if (leaves.length === 0) continue;
    const there = getOrMake(words, `${id}\n${pointer}`, () => wordsAt(readable.get(id), pointer));
    work += there.size;
    for (const [leaf, value] of leaves)
      if (!there.has(String(value))) faults.push([leaf, notThere(value, readable.get(id), pointer, id)]);
  }
  for (const [index, { source, pointer, value = null }] of objectsIn(doc.also_stated).entries()) {
    const [id, at] = [asText(source) ?? '', asText(pointer) ?? ''];
    if (readable.has(id) && valueAt(readable.get(id), at) !== value)
      faults.push([`/also_stated/${index}`, notThere(value, readable.get(id), at, id)]);
  }
  return { faults, cited };
}

/** Without a citation, text may be part of a longer text, and a number must be a whole number there. */
function haystackOf(source: Json | undefined) {
  const words = wordsAt(source, '');
  const text = [...words].join('\0');
  const numbers = new Set(text.match(/\d+(?:\.\d+)?/g));
  return {
    size: text.length,
    holds: (fact: string | number) =>
      words.has(String(fact)) || (typeof fact === 'number' ? numbers.has(String(fact)) : text.includes(fact)),
  };
}

export async function checkFacts(doc: JsonObject, readable: Map<string, Json>): Promise<Fault[]> {
  const { faults, cited } = await checkCited(doc, readable);
  const ids = new Set(objectsIn(doc.sources).map(({ id }) => id));
  const observations = observationsIn(doc);
  const haystacks = new Map<string, ReturnType<typeof haystackOf>>();
  const haystack = (id: string) => getOrMake(haystacks, id, () => haystackOf(readable.get(id)));
  let searched = 0;
  for (const [pointer, section] of sectionsOf(doc)) {
    const from = [...new Set(textsIn(asObject(section).from))].filter((id) => ids.has(id));
    const within = from.filter((id) => readable.has(id));
    if (within.length === 0) {
      // An observation has no bytes that could have been read.
      if (from.some((id) => !observations.has(id)))
        faults.push([pointer, 'None of the sources of this section could be read, so it was not checked.', 'warning']);
      continue;
    }
    for (const [leaf, fact] of leavesOf(section)) {
      if (
        (typeof fact !== 'number' && !asText(fact)) ||
        cited.has(pointer + leaf) ||
        NOT_A_FACT.test(leaf) ||
        ids.has(fact)
      )
        continue;
      for (const id of within) {
        await yieldToEventLoop();
        searched += Math.max(haystack(id).size, LEAST_SEARCH);
      }
      if (searched > SEARCH_BUDGET) {
        return [
          ...faults,
          [pointer, 'There are too many uncited facts to look for; the rest were not checked.', 'warning'],
        ];
      }
      if (within.some((id) => haystack(id).holds(fact as string | number))) continue;
      const message = `${shown(fact)} is in none of the sources that this section cites`;
      faults.push(
        within.length === from.length
          ? [pointer + leaf, `${message}.`]
          : [pointer + leaf, `${message} and that could be read.`, 'warning'],
      );
    }
  }
  return faults;
}
