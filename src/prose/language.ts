// Tells which languages a text is in, from the text itself, since templates declare English whatever they hold.
import type { Prose } from './block.ts';
import { ANY_LANGUAGE } from './english.ts';
import { LANGUAGES } from './languages.ts';
import type { Vocabulary } from './phrase.ts';
import { countriesIn } from './places.ts';
import { COUNTRY_MARK } from './plain-form.ts';

const UNKNOWN = 'unknown';
/** Lists of endpoints and features have little grammar, so English is also told by their usual words. */
const ENGLISH_WORDS = `the and of to with your you our this that are from by not or it be will any all on is for we
  get list search create returns free price request requests tools key account service information`;
/** Frequent words of languages that have no cues, and that share some words with those that do. */
const UNKNOWN_WORDS = `och att som för är inte av til og ikke på vi ja että ei tai się nie jest oraz przez że na je pro nebo jsou
  ve bir için bu ile yang dan untuk dengan kami anda và của các și să pentru în az és hogy amb els dades`;

const LANGUAGE_OF_WORD = new Map<string, string>();
const SCRIPTS: [string, RegExp][] = [];
const CLUES = Object.entries(LANGUAGES).map(([code, { toldBy }]) => [code, toldBy] as const);
for (const [code, clue] of [['en', ENGLISH_WORDS], [UNKNOWN, UNKNOWN_WORDS], ...CLUES] as const) {
  if (typeof clue !== 'string') SCRIPTS.push([code, clue]);
  else for (const word of clue.split(/\s+/)) LANGUAGE_OF_WORD.set(word, code);
}

const WORD = /[a-zß-öø-ɏḀ-ỿ]+/g;
const OTHER_SCRIPT = /[\u0370-\u1dff\uac00-\ud7af]/g;
const SAMPLED_BLOCKS = 60;
const SAMPLE = 6000;

function sampleOf({ blocks }: Pick<Prose, 'blocks'>): string {
  const step = Math.ceil(blocks.length / SAMPLED_BLOCKS);
  const chosen = blocks.filter((_, index) => index % step === 0);
  return chosen.map(({ text }) => text.slice(0, SAMPLE / chosen.length)).join(' ');
}

/** Counts what speaks for each language. About a quarter of running words are frequent ones, and a script is weighed to match. */
function votesIn(sample: string): Map<string, number> {
  const votes = new Map<string, number>();
  const add = (code: string, count: number) => votes.set(code, (votes.get(code) ?? 0) + count);
  const words = sample.toLowerCase().match(WORD) ?? [];
  let recognised = 0;
  for (const word of words) {
    const code = LANGUAGE_OF_WORD.get(word);
    if (code) add(code, 1);
    if (code) recognised++;
  }
  if (words.length >= 30 && recognised < words.length / 25) add(UNKNOWN, words.length / 4);
  if (!/[\u0370-\u1dff\u3040-\ud7af]/.test(sample)) return votes;
  add(UNKNOWN, (sample.match(OTHER_SCRIPT)?.length ?? 0) / 16);
  for (const [code, script] of SCRIPTS) add(code, (sample.match(script)?.length ?? 0) / 8);
  return votes;
}

/** The main language first, then any other that a good part of the text is in. */
function languagesOf(prose: Pick<Prose, 'blocks' | 'language'>): string[] {
  const ranked = [...votesIn(sampleOf(prose))].sort(([, a], [, b]) => b - a);
  const most = ranked[0]?.[1] ?? 0;
  const found = ranked.filter(([, votes]) => votes > 0 && votes >= most / 6).map(([code]) => code);
  if (most >= 3) return found;
  const declared = /^[a-z]{2}\b/.exec(prose.language?.toLowerCase() ?? '')?.[0];
  if (!declared || declared === 'en') return found;
  return [Object.hasOwn(LANGUAGES, declared) ? declared : UNKNOWN, ...found];
}

/** False for a text mainly in a language that has no cues. Finding nothing in it shows nothing. */
export const canSearch = (prose: Pick<Prose, 'blocks' | 'language'>): boolean => languagesOf(prose)[0] !== UNKNOWN;

const VOCABULARIES = new Map<string, Vocabulary>([
  [UNKNOWN, ANY_LANGUAGE],
  ...Object.entries(LANGUAGES).map(([code, { toldBy, terms }]): [string, Vocabulary] => [
    code,
    {
      terms: { ...ANY_LANGUAGE.terms, ...terms, country: () => `${COUNTRY_MARK}*|${countriesIn(code).toLowerCase()}` },
      isUnspaced: typeof toldBy !== 'string',
    },
  ]),
]);

/** The vocabularies to search a text with, besides English, which is always tried. */
export function otherVocabularies(prose: Prose): Vocabulary[] {
  const codes = languagesOf(prose).filter((code, index) => code !== UNKNOWN || index === 0);
  return [...new Set(codes)].flatMap((code) => VOCABULARIES.get(code) ?? []);
}
