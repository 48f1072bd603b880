// Field names as words, so that one rule covers `pricePerCall`, `price_per_call` and `x-price-per-call`.
import { remembering } from '../runtime/remember.ts';

/** Only the end of a name is read, which bounds the time that a rule can take. */
export const inSnakeCase = remembering((name) =>
  name
    .slice(-100)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_'),
);

/** A name in snake_case without the `x-` of an extension, and with `USDPrice` and `per1k` parted into their words. */
export const asWords = remembering((name) =>
  inSnakeCase(name.slice(-100).replace(/([A-Z])([A-Z][a-z]{2})/g, '$1_$2'))
    .replace(/(?<![a-z])per(?=\d)/g, 'per_')
    .replace(/^_?x_|^_|_$/g, ''),
);

/** Matches a name in snake_case that has one of these as whole words. */
export const hasWords = (...alternatives: string[]): RegExp =>
  new RegExp(`(?:^|_)(?:${alternatives.join('|')})(?:_|$)`);

/** Matches a text that is one of these and nothing more. */
export const isOneOf = (...alternatives: string[]): RegExp => new RegExp(`^(?:${alternatives.join('|')})$`);

/** Whether a name or a text is a path of an API, such as `/search` or `POST /search`. */
export const isRoute = (text: string): boolean => /^(?:[A-Z]{3,7} )?\//.test(text);

/** Names of the fields that hold a sentence about the fields beside them. */
export const NOTE = /(?:^|_)(?:descriptions?|details?|notes?|summary|comments?|text|terms|purpose|reason|message)$/;
