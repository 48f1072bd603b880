// A changed sentence, word by word.
import { diffArrays } from 'diff';

export interface Stretch {
  text: string;
  change?: 'added' | 'removed';
}

/** It keeps "3,650" and "0.05" whole, and finds the words of scripts that have no spaces. */
const WORDS = new Intl.Segmenter('en', { granularity: 'word' });
/** Past this many words and spaces the sentence was rewritten, and marks would not help. */
const MOST_EDITS = 80;
const MOST_NAMED = 3;

const wordsIn = (text: string) => Array.from(WORDS.segment(text), ({ segment }) => segment);

interface Edit {
  same: string;
  removed: string;
  added: string;
}

/** Each stretch that stayed, with what went and what came after it. Neighbouring words make one edit. */
function editsOf(before: string, after: string): Edit[] | undefined {
  const parts = diffArrays(wordsIn(before), wordsIn(after), { maxEditLength: MOST_EDITS });
  if (!parts) return undefined;
  let last: Edit = { same: '', removed: '', added: '' };
  const edits = [last];
  for (const [index, { value, added, removed }] of parts.entries()) {
    const text = value.join('');
    const isBetweenEdits = !added && !removed && text.trim() === '' && index > 0 && index < parts.length - 1;
    if (removed || isBetweenEdits) last.removed += text;
    if (added || isBetweenEdits) last.added += text;
    if (!added && !removed && !isBetweenEdits) edits.push((last = { same: text, removed: '', added: '' }));
  }
  return edits;
}

/** The earlier and the later text, each with its own words marked. */
export function markedWords(before: string, after: string): [Stretch[], Stretch[]] {
  const edits = editsOf(before, after);
  const side = (change: 'added' | 'removed', whole: string): Stretch[] =>
    edits?.flatMap((edit) => [{ text: edit.same }, { text: edit[change], change }]).filter(({ text }) => text) ?? [
      { text: whole },
    ];
  return [side('removed', before), side('added', after)];
}

/** '"30" became "365"', or nothing where there are too many edits to name. */
export function editsInWords(before: string, after: string): string {
  const named = (editsOf(before, after) ?? []).flatMap((edit) => {
    const [removed, added] = [edit.removed.trim(), edit.added.trim()];
    if (removed && added) return `"${removed}" became "${added}"`;
    return removed ? `"${removed}" was taken out` : added ? `"${added}" was put in` : [];
  });
  return named.length > MOST_NAMED ? '' : named.join(', and ');
}
