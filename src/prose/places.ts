// The names of countries come from the runtime's own locale data, so a new language needs no list of them.

const LETTERS = Array.from({ length: 26 }, (_, index) => String.fromCharCode(65 + index));
/** Codes that name no place: the United Nations, test locales and the unknown region. */
const NO_PLACE = /^(?:UN|X[AB]|ZZ)$/;

/** The alternatives of a regular expression, longest first. */
export function countriesIn(language: string): string {
  const names = new Intl.DisplayNames(language, { type: 'region', fallback: 'none' });
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const known = codes.flatMap((code) => (NO_PLACE.test(code) ? [] : (names.of(code) ?? [])));
  const plain = known.map((name) => name.replace(/ ?[(（].*| SAR .*/, '').replace(/[^\p{L} ]/gu, '.'));
  return [...new Set(plain)].sort((a, b) => b.length - a.length).join('|');
}
