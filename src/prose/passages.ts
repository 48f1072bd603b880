// Finds the sentences that speak to a topic, and quotes them. It calls no model, and knows a topic only by its cues.
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import type { Block, Prose } from './block.ts';
import type { Cues } from './cues.ts';
import { otherVocabularies } from './language.ts';
import { plainForm } from './plain-form.ts';
import { type Place, type Quotation, quote } from './quotation.ts';
import { type Context, contextOf, LEAST_SCORE, Scorer } from './score.ts';
import { piecesOf, sentencesOf } from './sentences.ts';
import { isNearDuplicate } from './similarity.ts';

export interface Passage<Topic extends string = string> extends Quotation {
  topic: Topic;
  source: string;
}

/** A passage before it is weighed against other sources'. It is plain data, and depends on its own text alone. */
export interface Candidate<Topic extends string = string> extends Quotation {
  topic: Topic;
  score: number;
}

export const MOST_PASSAGES = 5;
/** Enough for five to be left once near-duplicates are gone. */
const MOST_CANDIDATES = 40;
/** A sentence that is barely on the topic is worth showing only where there is no real answer. */
const LEAST_SHARE = 0.4;
const ASKS = /[?？]["”)*]{0,3}$/;
/** A heading only names its subject, unless it has a figure or a verb, as "Pro: $99 a month" has. */
const HEADING_STATES = /\S ?\P{L}?\d|\p{Sc}|\b(?:is|are|never|no|not)\b|[.!]$|[\u3040-\u9fff]{6}/iu;

const byScore = (a: { score: number }, b: { score: number }) => b.score - a.score;

function bestDistinct<Entry extends Quotation & { score: number }>(entries: Entry[]): Entry[] {
  const kept: Entry[] = [];
  for (const entry of entries.toSorted(byScore)) {
    if (kept[0] && entry.score < Math.max(kept[0].score * LEAST_SHARE, LEAST_SCORE)) break;
    if (kept.length < MOST_PASSAGES && !kept.some(({ text }) => isNearDuplicate(text, entry.text))) kept.push(entry);
  }
  return kept;
}

/** The best sentences so far on one topic. Among equals, the earlier wins. */
class Shortlist<Topic extends string> {
  readonly #byText = new Map<string, Candidate<Topic>>();
  #least = 0;
  readonly topic: Topic;
  readonly scorer: Scorer;

  constructor(topic: Topic, scorer: Scorer) {
    this.topic = topic;
    this.scorer = scorer;
  }

  offer(sentence: string, place: Place): void {
    let score = this.scorer.score(sentence);
    const quotation = score > this.#least && quote(place);
    if (!quotation) return;
    // What it promises, often a code sample, could not be quoted with it.
    if (quotation.text.endsWith(':')) score *= 0.75;
    if (score <= (this.#byText.get(quotation.text)?.score ?? 0)) return;
    this.#byText.set(quotation.text, { topic: this.topic, ...quotation, score });
    if (this.#byText.size < 2 * MOST_CANDIDATES) return;
    const dropped = [...this.#byText.values()].sort(byScore).slice(MOST_CANDIDATES);
    for (const { text } of dropped) this.#byText.delete(text);
    this.#least = dropped[0]?.score ?? 0;
  }

  best(): Candidate<Topic>[] {
    return bestDistinct([...this.#byText.values()]);
  }
}

const standsAlike = (a: Block, b: Block | undefined) =>
  a.heading === b?.heading && a.outerHeading === b?.outerHeading && a.leadIn === b?.leadIn;

/** The best passages of one text. They can be kept by its digest and purpose, and merged with others later. */
export async function candidatesIn<Topic extends string>(
  prose: Prose,
  cuesByTopic: Record<Topic, Cues>,
): Promise<Candidate<Topic>[]> {
  const { blocks, purpose } = prose;
  const others = otherVocabularies(prose);
  const topics = (Object.keys(cuesByTopic) as Topic[]).filter((topic) => !cuesByTopic[topic].notIn?.includes(purpose));
  const shortlists = topics.map((topic) => new Shortlist(topic, new Scorer(cuesByTopic[topic], purpose, others)));
  let shared: Context | undefined;
  for (const [index, block] of blocks.entries()) {
    if (!shared || !standsAlike(block, blocks[index - 1])) shared = contextOf(block);
    if (block.kind === 'link' || (block.kind === 'heading' && !HEADING_STATES.test(block.text.replace(/^[\d.]+/, ''))))
      continue;
    const context = shared;
    for (const { piece, offset } of piecesOf(block.text)) {
      await yieldToEventLoop();
      const plain = plainForm(piece);
      const hopeful = shortlists.filter(({ scorer }) => scorer.mayScore(plain, context));
      const sentences = hopeful.length > 0 ? sentencesOf(piece) : [];
      for (const [at, sentence] of sentences.entries()) {
        const text = (sentences.length === 1 ? plain : plainForm(piece.slice(sentence.start, sentence.end))).trim();
        if (ASKS.test(text.slice(-4))) continue;
        for (const shortlist of hopeful)
          shortlist.offer(text, { blocks, index, piece, offset, sentence, next: sentences[at + 1] });
      }
    }
  }
  return shortlists.flatMap((shortlist) => shortlist.best());
}

/** The best five for each topic, best first. Among equals, the source that is given first wins. */
export function mergePassages<Topic extends string>(
  found: { source: string; candidates: Candidate<Topic>[] }[],
): Passage<Topic>[] {
  const all = found.flatMap(({ source, candidates }) => candidates.map((candidate) => ({ ...candidate, source })));
  return [...Map.groupBy(all, ({ topic }) => topic).values()]
    .flatMap(bestDistinct)
    .map(({ score, topic, source, ...quotation }) => ({ topic, source, ...quotation }));
}

export async function findPassages<Topic extends string>(
  texts: (Prose & { source: string })[],
  cuesByTopic: Record<Topic, Cues>,
): Promise<Passage<Topic>[]> {
  const found = [];
  for (const text of texts) found.push({ source: text.source, candidates: await candidatesIn(text, cuesByTopic) });
  return mergePassages(found);
}
