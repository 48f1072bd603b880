// What a document does not say, with the standard's wording or that of the format which owns the path.
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { offeringSilence, type SilenceWords, STANDARD_SILENCES } from '../document/silence-words.ts';
import { FORMAT_SECTIONS, unreadPaths } from '../document/silence.ts';
import { inWords } from '../words/text.ts';
import { FORMATS } from './index.ts';

const WORDS = new Map(
  [...STANDARD_SILENCES, ...FORMATS.flatMap(({ silences = [] }) => silences)].map((one) => [one.path, one]),
);
const RANKS = new Map([...WORDS.keys()].map((path, rank) => [path, rank]));

/** A silent section is several silences to a reader. */
const PARTS = new Map([
  ['handling', ['handling.retention_max_days', 'handling.processed_in', 'handling.promises']],
  ['sells', ['sells.offerings.price', 'sells']],
  ['access', ['access.address', 'access.schemes', 'access.admission']],
  ['shape', ['shape.interaction', 'shape.visibility']],
]);

export interface Silence extends SilenceWords {
  /** `unlisted`: the document has no such section, and does not say so. */
  state: 'not_stated' | 'unread' | 'unlisted';
  rank: number;
}

function describe(path: string): Omit<Silence, 'state'> {
  const { words, question } = WORDS.get(path) ?? {};
  if (words && question) return { path, words, question, rank: RANKS.get(path) ?? 0 };
  const offering = offeringSilence(path);
  if (offering) return { ...offering, rank: RANKS.get(offering.general) ?? 0 };
  const name = /^asked\.(.+)$/s.exec(path)?.[1];
  if (name)
    return {
      path,
      words: `what ${name} lets you ask`,
      question: `Where is ${name} defined?`,
      rank: RANKS.get('asked') ?? 0,
    };
  const plain = path.split('.').map(inWords).join(': ');
  return { path, words: plain, question: `What can you tell us about this: ${plain}?`, rank: WORDS.size };
}

/** The most important first. */
export function silencesOf(doc: AgentDoc): Silence[] {
  const listed = doc.not_stated;
  const isAffected = unreadPaths(doc);
  const mentioned = new Set([...Object.keys(doc.sections), ...listed.map((path) => path.split('.', 1)[0])]);
  const unlisted = FORMAT_SECTIONS.filter((name) => !mentioned.has(name));
  const stateOf = (path: string) => (isAffected(path) ? 'unread' : 'not_stated');
  return [
    ...[...new Set(listed.flatMap((path) => PARTS.get(path) ?? path))].map((path): Silence => ({
      ...describe(path),
      state: stateOf(path),
    })),
    ...unlisted.map((path): Silence => ({ ...describe(PARTS.get(path)?.[0] ?? path), path, state: 'unlisted' })),
  ].sort((a, b) => a.rank - b.rank);
}

export const pathInWords = (path: string): string | undefined => WORDS.get(path)?.words;
