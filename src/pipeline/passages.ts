// The prose that speaks to each topic, from every source that has any.
import { LRUCache } from 'lru-cache';
import { type Claim, Cursor } from '../document/claim.ts';
import { type Evidence, isObservation, isUsed, type Source } from '../document/evidence.ts';
import type { AgentDoc, Citation } from '../document/schema/agentdoc.ts';
import { sourceKindOf } from '../formats/index.ts';
import { keysOf } from '../json/pointer.ts';
import type { Json } from '../json/values.ts';
import { type Candidate, candidatesIn, mergePassages } from '../prose/passages.ts';
import { QUESTIONS } from '../topics/index.ts';
import type { Topic } from '../topics/topic.ts';
import { clipped } from '../words/text.ts';

export interface FoundPassages {
  source: string;
  candidates: Candidate[];
}

const CUES = Object.fromEntries(QUESTIONS.flatMap(({ name, cues }) => (cues ? [[name, cues] as const] : [])));
const TOPICS_BY_NAME = new Map(QUESTIONS.map((topic) => [topic.name, topic]));
const LONGEST = 600;
/** A source this small is searched in less time than it takes to remember it. */
const SMALL = 8 * 1024;

/** Many agents share one policy, and an agent is read again far more often than it changes. */
const searched = new LRUCache<string, Candidate[]>({
  maxSize: 4 * 1024 * 1024,
  sizeCalculation: (found) => 200 + 900 * found.length,
});

/**
 * A field that is named for a topic is surely on it. With a figure in it, it outranks any sentence.
 * `place` counts the fields that came before it.
 */
export function remarkAsPassage(
  topic: Topic,
  { source, pointer }: Claim<Json>,
  heading: string | undefined,
  place: number,
): FoundPassages {
  const whole = isObservation(source) ? '' : String(Cursor.over({ ...source, root: pointer }).scalar()?.value ?? '');
  const text =
    whole.length > LONGEST
      ? whole
          .slice(0, LONGEST)
          .replace(/\s\S{0,40}$/, '')
          .toWellFormed()
      : whole;
  const score = (/\d/.test(text) && /\D{3}/.test(text) ? 12 : 6) - Math.min(place, 500) / 1000;
  return {
    source: source.id,
    candidates: [{ topic: topic.name, pointer, heading: heading && clipped(heading, 120), text, score }],
  };
}

/** One page may be linked as two things, such as privacy and terms, and is then searched as each. */
function partsOf(source: Source, { links }: Evidence): (string | undefined)[] {
  const parts = links.flatMap(({ found, link }) => (found === source ? [link.part] : []));
  return [...new Set([source.via?.link.part, ...parts])];
}

async function candidatesOf(source: Source, part: string | undefined): Promise<Candidate[]> {
  const { kind, digest, text_digest = '' } = source.entry;
  const key = `${kind} ${part ?? ''} ${digest} ${text_digest}`;
  const known = searched.get(key);
  if (known) return known;
  const prose = await sourceKindOf(kind)?.prose?.(source, part);
  const candidates = prose ? await candidatesIn(prose, CUES) : [];
  // A copy is kept, because a slice of a page's text would keep the whole page in memory.
  if (source.bytes.length > SMALL) searched.set(key, structuredClone(candidates));
  return candidates;
}

export async function passagesOf(
  evidence: Evidence,
  remarks: FoundPassages[],
  citations: Citation[],
): Promise<AgentDoc['passages']> {
  const placesOf = Map.groupBy(citations, ({ source, pointer }) => `${source} ${pointer ?? ''}`);
  // What a section already holds as this topic's value is not quoted a second time.
  const isValue = (source: string, { topic, pointer }: Candidate) =>
    pointer !== undefined &&
    placesOf
      .get(`${source} ${pointer}`)
      ?.some(({ at }) => TOPICS_BY_NAME.get(topic)?.changes.test(keysOf(at).slice(1).join('.')));
  const found = [...remarks];
  for (const source of evidence.sources.filter(isUsed)) {
    for (const part of partsOf(source, evidence)) {
      const candidates = await candidatesOf(source, part);
      found.push({ source: source.id, candidates: candidates.filter((candidate) => !isValue(source.id, candidate)) });
    }
  }
  return mergePassages(found);
}
