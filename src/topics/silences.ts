// Each silence in plain words, and as a question to put to the vendor.
import { FORMAT_SECTIONS, unreadPaths } from '../document/silence.ts';
import { asObject, type JsonObject, textsIn } from '../json/values.ts';
import { inWords } from '../words/text.ts';

/** In the order that a buyer cares about them. */
const WORDS = new Map<string, [words: string, question: string]>([
  [
    'handling.retention_max_days',
    ['how long it keeps your documents', 'For how many days, at most, do you keep what we send it?'],
  ],
  ['handling.processed_in', ['where your data is processed', 'In which countries or regions is our data processed?']],
  ['sells.offerings.price', ['what it costs', 'What does it cost, and how is that charged?']],
  [
    'handling.promises',
    [
      'whether it trains on or shares your data',
      'Is our data used for training, shared with anyone, or read by people?',
    ],
  ],
  ['handling.processors', ['who else processes your data', 'Which other services process our data?']],
  [
    'handling.memory',
    ['whether it remembers one job in the next', 'Does it remember anything from one job in the next?'],
  ],
  [
    'handling.learns_from',
    ['whose jobs it learns from', "Can what it remembers from our jobs reach another caller's?"],
  ],
  ['refuses', ['what it will not do', 'What will it refuse to do, and what does it hand to a person?']],
  ['reaches', ['which other systems it reads or changes', 'Which other systems does it read from or write to?']],
  ['sells', ['what work it offers', 'What work does it offer, and what does each piece need and return?']],
  ['access.address', ['where to reach it', 'At what address is it reached?']],
  ['access.schemes', ['what credentials a caller needs', 'What credentials does a caller present?']],
  ['access.admission', ['who is let in', 'Who is allowed to use it: anyone, or approved callers only?']],
  ['identity', ['who it is', 'What is it called, and who operates it?']],
  ['identity.operator', ['who operates it', 'Who operates it?']],
  [
    'identity.acts_for',
    ['whom it acts for', 'Does it act for one person, for one organisation, or for anyone who asks?'],
  ],
  ['triggers', ['whether it acts without being asked', 'Does it ever act without being asked, and on what?']],
  ['triggers.events', ['which events make it act', 'Which events make it act?']],
  ['triggers.schedules', ['which schedules it keeps', 'Does it act on a schedule?']],
  ['triggers.sets_own', ['whether it sets schedules of its own', 'Can it set schedules of its own?']],
  ['triggers.contacts', ['whom it contacts when it acts', 'Whom does it contact when it acts unasked?']],
  ['leaves', ['what records a job leaves behind', 'What records does each job leave, and can we have them?']],
  [
    'standing',
    [
      'what anyone else has published about it',
      'Has anyone independent published an evaluation or a reputation report?',
    ],
  ],
  ['asked', ['what it can be asked', 'Which interfaces does it answer?']],
  ['shape.interaction', ['whether a person attends it', 'Does it run unattended, or does a person attend it?']],
  [
    'shape.visibility',
    ['how much of it anyone can check', 'What can an outsider check about what runs behind the endpoint?'],
  ],
  ['shape.harness', ['what it runs on', 'What does it run on?']],
  ['configs', ['what a job may set', 'Which settings can a job change?']],
  ['configs.tested_models', ['which models it was tested with', 'Which models have you tested it with?']],
  ['role', ['whether it holds a standard role', 'Does it hold a published standard role?']],
  [
    'lake.domain_proofs',
    [
      "whether its owner's domain vouches for its key",
      "Can you publish a proof that your domain vouches for the agent's key?",
    ],
  ],
  ['subject', ['which running agent this is', 'Which running agent was installed from this package?']],
]);
const RANKS = new Map([...WORDS.keys()].map((path, rank) => [path, rank]));

/** A silent section is several silences to a reader. */
const PARTS = new Map([
  ['handling', ['handling.retention_max_days', 'handling.processed_in', 'handling.promises']],
  ['sells', ['sells.offerings.price', 'sells']],
  ['access', ['access.address', 'access.schemes', 'access.admission']],
  ['shape', ['shape.interaction', 'shape.visibility']],
]);

export interface Silence {
  path: string;
  words: string;
  question: string;
  /** `unlisted`: the document has no such section, and does not say so. */
  state: 'not_stated' | 'unread' | 'unlisted';
  rank: number;
}

function describe(path: string): Omit<Silence, 'state'> {
  const [words, question] = WORDS.get(path) ?? [];
  if (words && question) return { path, words, question, rank: RANKS.get(path) ?? 0 };
  const offering = /^sells\.offerings\.(.+)\.price$/s.exec(path)?.[1];
  if (offering)
    return {
      path,
      words: `what ${offering} costs`,
      question: `What does ${offering} cost?`,
      rank: RANKS.get('sells.offerings.price') ?? 0,
    };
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
export function silencesOf(doc: JsonObject): Silence[] {
  const listed = textsIn(doc.not_stated);
  const isAffected = unreadPaths(doc);
  const mentioned = new Set([...Object.keys(asObject(doc.sections)), ...listed.map((path) => path.split('.', 1)[0])]);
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

export const pathInWords = (path: string): string | undefined => WORDS.get(path)?.[0];
