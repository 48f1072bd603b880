// What a document does not say: the buyer's questions first, then the format's other silences.
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { offeringSilence, type SilenceWords, STANDARD_SILENCES } from '../document/silence-words.ts';
import { FORMAT_SECTIONS, unreadPaths } from '../document/silence.ts';
import { answerOf, type AnswerState } from '../topics/answer.ts';
import { QUESTIONS } from '../topics/index.ts';
import type { Topic } from '../topics/topic.ts';
import { inWords } from '../words/text.ts';
import { FORMATS } from './index.ts';

const WORDS = new Map(
  [...STANDARD_SILENCES, ...FORMATS.flatMap(({ silences = [] }) => silences)].map((one) => [one.path, one]),
);
const ORDER = [...WORDS.keys()];
const QUESTION_WORDS = new Map(
  QUESTIONS.flatMap(({ silence }) => (silence ? [[silence.path, silence.words] as const] : [])),
);

/** A silent section is several silences to a reader. A topic speaks for the paths that are left out here. */
const PARTS = new Map([
  ['handling', []],
  ['handling.promises', []],
  ['access', ['access.address', 'access.admission']],
  ['shape', ['shape.interaction', 'shape.visibility']],
]);

export interface Silence extends SilenceWords {
  /** `unlisted`: the document has nothing there that we can read, and does not say so. */
  state: Exclude<AnswerState, 'stated'> | 'unlisted';
  /** The buyer's question that it leaves open, if it is one. */
  topic?: Topic;
}

function describe(path: string): SilenceWords {
  const offering = offeringSilence(path);
  if (offering) return offering;
  const [, name] = /^asked\.(.+)$/s.exec(path) ?? [];
  if (name) return { path, words: `what ${name} lets you ask`, question: `Where is ${name} defined?` };
  const plain = /^[\w.]+$/.test(path) ? path.split('.').map(inWords).join(': ') : path;
  return WORDS.get(path) ?? { path, words: plain, question: `What can you tell us about this: ${plain}?` };
}

export function silencesOf(doc: AgentDoc): Silence[] {
  const questions = QUESTIONS.flatMap((topic): Silence[] => {
    const { state, unlisted } = answerOf(doc, topic);
    return state === 'stated' || !topic.silence
      ? []
      : [{ ...topic.silence, topic, state: unlisted ? 'unlisted' : state }];
  });
  const isAffected = unreadPaths(doc);
  const mentioned = new Set([...Object.keys(doc.sections), ...doc.not_stated.map((path) => path.split('.', 1)[0])]);
  const others = (paths: string[], stateOf: (path: string) => Silence['state']) =>
    [...new Set(paths.flatMap((path) => PARTS.get(path) ?? path))]
      .filter((path) => !QUESTION_WORDS.has(path))
      .map((path): Silence => ({ ...describe(path), state: stateOf(path) }));
  const rankOf = ({ path }: Silence) =>
    WORDS.has(path) ? ORDER.indexOf(path) : path.endsWith('.price') ? -1 : ORDER.length;
  const rest = [
    ...others(doc.not_stated, (path) => (isAffected(path) ? 'unread' : 'not_stated')),
    ...others(
      FORMAT_SECTIONS.filter((name) => !mentioned.has(name)),
      () => 'unlisted',
    ),
  ];
  return [...questions, ...rest.sort((a, b) => rankOf(a) - rankOf(b))];
}

export const pathInWords = (path: string): string | undefined => QUESTION_WORDS.get(path) ?? WORDS.get(path)?.words;
