import type { Cues } from './cues.ts';
import { ENGLISH } from './english.ts';
import { hasPhrase } from './phrase.ts';
import { plainForm } from './plain-form.ts';
import { phrasesOf } from './score.ts';

/** V8 compiles an expression on its second use, and apart for text with and without characters beyond Latin-1. */
const TEXTS = ['We keep it.', 'We keep it.', 'We keep it — briefly.', 'We keep it — briefly.'];

/** Compiles the cues now, which would otherwise hold up the first assembly and everything beside it. */
export function warmUp(cues: Cues): void {
  const texts = TEXTS.map(plainForm);
  for (const phrase of phrasesOf(cues)) for (const text of texts) hasPhrase(text, phrase, ENGLISH);
}
