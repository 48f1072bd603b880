// The format's other silences in plain words, and as questions to put to the vendor. Each topic has its own.

export interface SilenceWords {
  path: string;
  words: string;
  question: string;
}

/** In the order that a buyer cares about them. */
const WORDS: [path: string, [words: string, question: string]][] = [
  ['handling.processors', ['who else processes your data', 'Which other services process our data?']],
  [
    'handling.memory',
    ['whether it remembers one job in the next', 'Does it remember anything from one job in the next?'],
  ],
  [
    'handling.learns_from',
    ['whose jobs it learns from', "Can what it remembers from our jobs reach another caller's?"],
  ],
  ['reaches', ['which other systems it reads or changes', 'Which other systems does it read from or write to?']],
  ['sells', ['what work it offers', 'What work does it offer, and what does each piece need and return?']],
  ['sells.offerings.inputs', ['what you have to send it', 'What does each piece of work need from us?']],
  ['sells.offerings.deliverables', ['what you get back', 'What does each piece of work deliver?']],
  ['access.address', ['where to reach it', 'At what address is it reached?']],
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
  ['subject', ['which running agent this is', 'Which running agent was installed from this package?']],
];

export const STANDARD_SILENCES = WORDS.map(([path, [words, question]]): SilenceWords => ({ path, words, question }));

const OF_ONE_OFFERING = new Map<string, (id: string) => [words: string, question: string]>([
  ['price', (id) => [`what ${id} costs`, `What does ${id} cost?`]],
  ['inputs', (id) => [`what you have to send for ${id}`, `What does ${id} need from us?`]],
  ['deliverables', (id) => [`what you get back from ${id}`, `What does ${id} deliver?`]],
]);

/** The wording for `sells.offerings.<id>.<member>`, with the path that says the same of every offering. */
export function offeringSilence(path: string): (SilenceWords & { general: string }) | undefined {
  const [, id = '', member = ''] = /^sells\.offerings\.(.+)\.(\w+)$/s.exec(path) ?? [];
  const [words, question] = OF_ONE_OFFERING.get(member)?.(id) ?? [];
  return words && question ? { path, words, question, general: `sells.offerings.${member}` } : undefined;
}
