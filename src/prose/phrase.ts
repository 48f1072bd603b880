// Turns the phrases of a topic's cues into regular expressions.
import { getOrMake } from '../runtime/get-or-make.ts';
import type { Phrase } from './cues.ts';

const LETTER = '[a-zß-öø-ÿœ]';
const STARTS_WORD = `(?<!${LETTER}(?=${LETTER}))`;
const ENDS_WORD = `(?!${LETTER}(?<=${LETTER}{2}))`;

export interface Vocabulary {
  /** A term may be a function, so that a long list is made only if it is used. */
  terms: Record<string, Phrase | (() => Phrase)>;
  /** The language puts no spaces between its words. */
  isUnspaced?: boolean;
}

function withTerms(phrase: Phrase, { terms }: Vocabulary): string {
  return phrase.replace(/\{([a-z]+)\}/gi, (_, name: string) => {
    const term = terms[name];
    if (term === undefined) throw new Error(`A cue uses the term {${name}}, which its language lacks. Add it there.`);
    return `(${withTerms(typeof term === 'string' ? term : term(), { terms })})`;
  });
}

/** A repetition spans one word or a bounded gap, and a sentence's length is bounded, so no text makes a match slow. */
export function expressionOf(phrase: Phrase, vocabulary: Vocabulary, flags = ''): RegExp {
  const [before, after] = vocabulary.isUnspaced ? ['', ''] : [STARTS_WORD, ENDS_WORD];
  const source = withTerms(phrase, vocabulary)
    .replace(/\n */g, '')
    .replace(/(?<!\[)\((?!\?)/g, '(?:')
    .replaceAll(' … ', `${after}.{0,${vocabulary.isUnspaced ? 30 : 100}}?${before}`)
    .replaceAll(' ~ ', ',?(?: [^\\s-]+){0,3}? [(]?')
    .replaceAll('*', `${LETTER}*`)
    .replaceAll('#', '(?<![a-z\\d])\\d[\\d,.]{0,12}[km]?')
    .replaceAll(' ', '[ -]');
  return new RegExp(`${before}(?:${source})${after}`, flags);
}

const compiled = new WeakMap<Vocabulary, Map<Phrase, RegExp>>();

/** Whether a text in its `plainForm` has the phrase. Each phrase is compiled when it is first needed. */
export function hasPhrase(text: string, phrase: Phrase, vocabulary: Vocabulary): boolean {
  let expressions = compiled.get(vocabulary);
  if (!expressions) compiled.set(vocabulary, (expressions = new Map<Phrase, RegExp>()));
  return (expressions.get(phrase) ?? getOrMake(expressions, phrase, () => expressionOf(phrase, vocabulary))).test(text);
}
