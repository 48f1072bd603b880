// What stands in a document outside its sections.
import { OFFERING_LISTS } from '../document/offerings.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { keysOf, parentOf } from '../json/pointer.ts';
import { isObject, type Json } from '../json/values.ts';
import type { Attribution, ShownDocument } from './attribution.ts';
import type { Group, Line } from './line.ts';
import { linesOf, restRows, rowOf } from './lines.ts';
import { Part } from './part.ts';

const pathOf = (keys: string[]) =>
  keys
    .map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`))
    .join('')
    .replace(/^\./, '');

/** §9.5: no page gives an open-ended offering a line on what it can do. Tests for the members that would be one. */
function createAbilityTest({ sections }: AgentDoc, attribution: Attribution) {
  const scopes = OFFERING_LISTS.flatMap((list) =>
    (sections.sells?.[list] ?? []).flatMap(({ scope }, index) =>
      scope === 'open-ended' ? (attribution.markOf(`/sections/sells/${list}/${index}/scope`) ?? []) : [],
    ),
  );
  const offerings = new Set(scopes.map(({ source, pointer = '' }) => `${source} ${parentOf(pointer)}`));
  return (source: string, pointer: string) =>
    offerings.has(`${source} ${/^(\/\w+\/\d+)\/(does|focus|role|examples?)(\/|$)/.exec(pointer)?.[1] ?? ''}`);
}

const NOT_AN_ABILITY = 'Not shown, since an open-ended offering claims no ability.';

/** What no section took, under the name of its source, with a row for each top-level member. */
export function alsoStated(doc: AgentDoc, attribution: Attribution): (() => Group)[] {
  const isAbility = createAbilityTest(doc, attribution);
  const entries = doc.also_stated.map(({ source, pointer, value }, index) => ({
    source,
    keys: keysOf(pointer),
    value: isAbility(source, pointer) ? NOT_AN_ABILITY : value,
    at: `/also_stated/${index}`,
  }));
  return [...Map.groupBy(entries, ({ source }) => source)].flatMap(([source, ofSource]) =>
    [...Map.groupBy(ofSource, ({ keys }) => keys[0] ?? 'value')].map(([label, same], index) => () => {
      const lines = same.flatMap(({ keys, value, at }) =>
        linesOf(new Part(value, at), attribution).map((line): Line => ({ ...line, label: pathOf(keys.slice(1)) })),
      );
      return {
        heading: index === 0 ? { text: `In its ${source}` } : undefined,
        rows: [{ label, isCode: true, lines }],
      };
    }),
  );
}

const listOf = (fits: (item: Json) => unknown) => (value: Json) => Array.isArray(value) && value.every(fits);
const isText = (value: Json) => typeof value === 'string';
const only = (shape: Record<string, (value: Json) => boolean>) => (value: Json) =>
  isObject(value) &&
  Object.entries(value).every(([key, member = null]) => Object.hasOwn(shape, key) && shape[key]?.(member));

/** Members that the page shows elsewhere, so long as they have the shape that it expects. */
const SHOWN_ELSEWHERE: Partial<Record<keyof AgentDoc, (value: Json) => boolean>> = {
  agentdoc: (value) => value === 'v1',
  sections: isObject,
  sources: listOf(isObject),
  not_stated: listOf(isText),
  unread: listOf(
    only({
      kind: isText,
      url: isText,
      source: isText,
      parts: listOf(isText),
      why: isText,
      affects: listOf(isText),
      could_fill: listOf(isText),
    }),
  ),
  notes: listOf(only({ code: isText, section: isText, turned_off: isText, text: isText })),
  also_stated: listOf(
    only({ source: isText, pointer: isText, value: (value) => typeof value !== 'object', signed: () => true }),
  ),
  citations: Array.isArray,
  passages: listOf(only({ topic: isText, source: isText, pointer: isText, heading: isText, text: isText })),
  looked: listOf(only({ url: isText, answer: isText })),
};

/** The subject, the assembly and its signatures, and whatever else the document holds. */
export function aboutTheDocument({ original, wrapper }: ShownDocument, attribution: Attribution): (() => Group)[] {
  const root = new Part(original, '');
  for (const [key, fits] of Object.entries(SHOWN_ELSEWHERE)) root.takeIf(key as keyof AgentDoc, fits);
  const wrapped = wrapper ? [rowOf(new Part(wrapper, '/wrapper'), attribution, 'signed wrapper')] : [];
  return [() => ({ rows: [...restRows(root, attribution), ...wrapped] })];
}
