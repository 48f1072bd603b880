// `--require`: what a script demands of an agent, and why it is not met.
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { SECTION_SHAPES } from '../document/schema/sections.ts';
import { silenceAt } from '../document/silence.ts';
import { isObject, type Json, memberOf } from '../json/values.ts';
import { Problem } from '../runtime/problem.ts';
import { cellsOf, isSigned, taskProbe } from './cells.ts';
import type { Column } from './row.ts';

/** These may be stated in a card's own words, or under some terms only, so the comparison's cell decides. */
const BY_CELL = new Map<string, Column>([
  ['retention', 'retention'],
  ['handling.retention_max_days', 'retention'],
  ['region', 'region'],
  ['handling.processed_in', 'region'],
  ['price', 'price'],
  ['sells.offerings.price', 'price'],
]);
/** The format's members that no source that we read can fill. */
const NEVER_STATED = ['access.admission', 'shape.visibility'];

function isKnown(requirement: string): boolean {
  if (['signed', 'answers', ...BY_CELL.keys(), ...NEVER_STATED].includes(requirement)) return true;
  const [section = '', member] = requirement.split('.');
  if (!Object.hasOwn(SECTION_SHAPES, section)) return false;
  const { shape } = SECTION_SHAPES[section as keyof typeof SECTION_SHAPES];
  return member === undefined || section === 'asked' || Object.hasOwn(shape, member);
}

/** A misspelt or empty requirement is the script's fault, and must not read as the agent's silence or as a pass. */
export function parseRequirements(lists: string[]): string[] {
  const requirements = lists.flatMap((list) => list.split(',')).map((one) => one.trim());
  const unknown = requirements.find((one) => !isKnown(one));
  if (unknown === undefined) return requirements;
  throw new Problem(
    'bad_request',
    `"${unknown}" is not a requirement. Use signed, answers, or a path such as handling.retention_max_days.`,
  );
}

/** A word names a member, or the id or name of an item in a list. */
function leadsSomewhere(value: Json | undefined, words: string[]): boolean {
  const [word, ...rest] = words;
  if (word === undefined) return value !== undefined;
  if (!Array.isArray(value)) return leadsSomewhere(memberOf(value, word), rest);
  const isNamed = (item: Json) => isObject(item) && (item.id ?? item.name) === word;
  return value.some((item) => leadsSomewhere(item, isNamed(item) ? rest : words));
}

function stateOf(doc: AgentDoc, path: string) {
  const column = BY_CELL.get(path);
  if (column) return cellsOf(doc)[column].state;
  const [section = '', ...rest] = path.split('.');
  const interfaces = section === 'asked' ? ['interfaces'] : [];
  const places = [[], ['own_words'], ['by_terms'], interfaces].map((within) => [section, ...within, ...rest]);
  const silence = silenceAt(doc, path);
  return !silence && places.some((words) => leadsSomewhere(doc.sections, words)) ? 'stated' : silence;
}

function whyNotSigned(doc: AgentDoc): string | undefined {
  if (isSigned(doc)) return undefined;
  const found = cellsOf(doc).signature.lines.join('; ') || 'missing';
  return `the card must verify with its own site's key, endpoint included. It is: ${found}.`;
}

function whyNotAnswering(doc: AgentDoc): string | undefined {
  if (taskProbe(doc)?.state === 'confirmed') return undefined;
  const seen = doc.sources.find(({ id }) => id === 'probe-task')?.what;
  const notAsked = doc.notes.find(({ code }) => code === 'not-probed')?.text;
  return `the endpoint did not confirm the task probe. ${seen ?? notAsked ?? ''}`;
}

export function whyUnmet(doc: AgentDoc, requirement: string): string | undefined {
  if (requirement === 'signed') return whyNotSigned(doc);
  if (requirement === 'answers') return whyNotAnswering(doc);
  const state = stateOf(doc, requirement);
  if (state === 'stated') return undefined;
  if (state === 'unread') return `it could not be read. ${doc.unread.map(({ why }) => why).join(' ')}`;
  return 'it is not stated.';
}
