// How a topic tells the finder which sentences speak to it. Cues are plain data.
import type { Purpose } from './block.ts';

/**
 * Whole words in lower case, written as a regular expression with these shorthands:
 *
 * - A space also matches a hyphen, and line breaks are ignored.
 * - `*` is the rest of a word, and `#` is a number.
 * - ` ~ ` allows up to three words in between, and ` … ` allows up to 100 characters.
 * - `{name}` is a term of the language, from english.ts or languages.ts.
 *
 * "US" and "U.S." are matched as `usa`, and "n't" as ` not`.
 */
export type Phrase = string;

export interface Rule {
  /** About 9 for a definite answer, 6 for a vague one, and 3 for a sentence that is only on the topic. */
  weight: number;
  /**
   * Ways of saying it, of which one is enough. In `a & b & !c`, the sentence has `a` and lacks `c`, and either it or
   * the lead-in of its list has `b`.
   */
  says: Phrase[];
  /** The rule holds only below a heading or a lead-in that names the topic. */
  underHeading?: true;
  /** The rule holds only in these kinds of source. */
  in?: Purpose[];
}

export interface Cues {
  /** A quick first test. Unless it is under the topic's heading, a sentence with none of these is passed over. */
  words: Phrase;
  /** Headings, lead-ins and field names that name the topic. */
  heading: Phrase;
  /** The best rule that holds gives a sentence its score. */
  rules: Rule[];
  /**
   * Loose ways of touching on the topic, for a privacy page. One such sentence is quoted where nothing else is found,
   * since a reader can dismiss a sentence and cannot see through a false silence.
   */
  lastResort?: Phrase[];
  /** Rules for every language in languages.ts, written in the terms of that table. */
  translated: Rule[];
  /** Rules for any other language, in which only `{amount}` is known. */
  untranslated?: Rule[];
  /** Each of these that the sentence has is added to its score. One that ends at zero or less is no passage. */
  adjustments: [by: number, Phrase][];
  /** Added to the score for what the headings above the sentence say. */
  headingAdjustments?: [by: number, Phrase][];
  /** Added to the score for the kind of source. */
  sources: Partial<Record<Purpose, number>>;
  /** Kinds of source in which these words always mean something else, as a privacy policy's "free of charge" does. */
  notIn?: Purpose[];
}
