// `--require`: what a script demands of an agent, and why it is not met.
import type { AgentDoc } from '../model/document.ts';
import { isObject, type Json, memberOf } from '../model/json.ts';
import { Problem } from '../model/problem.ts';
import { FORMAT_SECTIONS, silenceAt } from '../model/silence.ts';
import { cellsOf, isSigned, taskProbe } from './cells.ts';

/** A card may state these in its own words, where no member of the format holds the value. */
const BY_CELL = new Map<string, 'retention' | 'region' | 'price'>([
  ['retention', 'retention'],
  ['handling.retention_max_days', 'retention'],
  ['region', 'region'],
  ['handling.processed_in', 'region'],
  ['price', 'price'],
  ['sells.offerings.price', 'price'],
]);

function leadsSomewhere(value: Json | undefined, [word, ...rest]: string[]): boolean {
  if (word === undefined) return value !== undefined;
  if (!Array.isArray(value)) return leadsSomewhere(memberOf(value, word), rest);
  return value.some(
    (item) =>
      leadsSomewhere(item, [word, ...rest]) || (isObject(item) && item.id === word && leadsSomewhere(item, rest)),
  );
}

export function whyUnmet(doc: AgentDoc, requirement: string): string | undefined {
  const cells = cellsOf(doc);
  if (requirement === 'signed') {
    return isSigned(doc)
      ? undefined
      : `the card must verify with its own site's key, endpoint included. It is: ${cells.signature.lines.join('; ') || 'missing'}.`;
  }
  if (requirement === 'answers') {
    const seen =
      doc.sources.find(({ id }) => id === 'probe-task')?.what ??
      doc.notes.find(({ code }) => code === 'not-probed')?.text;
    return taskProbe(doc)?.state === 'confirmed'
      ? undefined
      : `the endpoint did not confirm the task probe. ${seen ?? ''}`;
  }
  const [column, words] = [BY_CELL.get(requirement), requirement.split('.')];
  if (!column && ![...FORMAT_SECTIONS, 'lake', 'eidos'].includes(words[0] ?? '')) {
    throw new Problem(
      'bad_request',
      `"${requirement}" is not a requirement. Use signed, answers, or a path such as handling.retention_max_days.`,
    );
  }
  const state = column
    ? cells[column].state
    : leadsSomewhere(doc.sections, words)
      ? 'stated'
      : silenceAt(doc, requirement);
  if (state === 'stated') return undefined;
  return state === 'unread'
    ? `it could not be read. ${doc.unread.map(({ why }) => why).join(' ')}`
    : 'it is not stated.';
}
