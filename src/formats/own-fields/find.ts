// A2A has no field for price, privacy or refusals, so operators add their own. This finds them by their names.
import type { Cursor } from '../../document/claim.ts';
import { type PairDraft, quoteMembers } from '../../document/draft.ts';
import { asText } from '../../json/values.ts';
import { asWords, inSnakeCase, isRoute } from '../../quantities/names.ts';
import { getOrMake } from '../../runtime/get-or-make.ts';
import { subjectOf, SUBJECTS } from './subjects.ts';

/** These describe a caller's data or the agent's API: a parameter called `price` is not the agent's price. */
const SCHEMA = /^(\w*schemas?|parameters|properties|request_body|responses|bazaar)$/;
/** The same holds for these, except inside a subject, where `input` may be a price and `examples` may be refusals. */
const NOT_ABOUT_THE_AGENT =
  /^(signatures|security_?schemes|security_?requirements|authentication|(\w+_)?(examples?|samples?)|(example|sample)_\w+|inputs?|outputs?|arg(ument)?s|body|response|returns|headers|components|def(inition)?s|commands|categories|tags|contracts|epistemic_?domains)$/;
/** Standard members that hold no subject, passed over for speed. */
const STANDARD =
  /^(id|name|description|version|url|organization|protocol(Version|Binding)|streaming|(default)?(In|Out|in|out)putModes)$/;
/** Says which item of a list a quoted field belongs to. */
const IDENTIFIES = /^(id|name|path|uri|route|endpoint|resource|url)$/;
/** In a map under one of these names, each key names a piece of work or its address. */
const WORK = /^(endpoints|routes|tools|actions|operations|methods|functions)$/;

const isAboutOthers = (name: string) => SCHEMA.test(name) || NOT_ABOUT_THE_AGENT.test(name);

function isPassedOver(parent: Cursor, child: Cursor, outer: string | undefined): boolean {
  const name = asWords(child.key);
  if (isRoute(child.key)) return false;
  if (outer) return SCHEMA.test(name);
  const isAddress = parent.key === 'endpoints' && /^(\/|https?:|[A-Z]{3,6} )/.test(asText(child.value) ?? '');
  const isInput = name === 'params' && !parent.pointer.includes('/extensions/');
  return STANDARD.test(child.key) || isAboutOthers(name) || isAddress || isInput;
}

/** `/v1/prices` and a tool called `token_price` are work on prices, though what they hold may be the agent's own. */
const namesWork = (parent: Cursor, child: Cursor) =>
  isRoute(child.key) || (WORK.test(parent.key) && child.get('description', 'method', 'path', 'url').exists);

/** An extension's parameters take their subject from its URI's path. One for making payments states no price. */
function nameOf(parent: Cursor, child: Cursor): string {
  const uri = child.key === 'params' ? asText(parent.get('uri').value) : undefined;
  return uri?.replace(/^\w+:\/\/[^/]*|payments?/gi, '') ?? child.key;
}

const childrenOf = (at: Cursor) => (Array.isArray(at.value) ? at.items() : at.members());

/** The fields near the top whose names, in snake_case, match. For when the card has none of the usual ones. */
export function quoteFieldsNamed(card: Cursor, pattern: RegExp): PairDraft[] {
  const kept = new Set<string>();
  function walk(at: Cursor, levelsLeft: number, isInside: boolean): boolean {
    const matches = isInside || pattern.test(inSnakeCase(at.key));
    if (!matches && (levelsLeft === 0 || isAboutOthers(asWords(at.key)))) return false;
    const below = childrenOf(at).map((child) =>
      walk(child, Array.isArray(at.value) ? levelsLeft : levelsLeft - 1, matches),
    );
    const isKept = matches || below.includes(true);
    if (isKept) kept.add(at.pointer);
    return isKept;
  }
  walk(card, 2, false);
  return quoteMembers(card.members(), ({ pointer }) => kept.has(pointer));
}

export interface OwnWords {
  /** What stands below `root` on a subject, with enough around it to say where it stood. */
  on(subject: string, root: Cursor): PairDraft[];
}

/** A skill's own price is kept apart from the card's. */
export function findOwnWords(card: Cursor, skills: Cursor[], isLeftOut?: (at: Cursor) => boolean): OwnWords {
  const skillPointers = new Set(skills.map(({ pointer }) => pointer));

  const pricedSkills = new Set<Cursor>();
  const kept = new Map<string, Set<string>>();
  const keep = (subject: string, pointer: string) => getOrMake(kept, subject, () => new Set()).add(pointer);

  /** Keeps what a reader needs beside the fields on a subject: their currency or unit, and which item they belong to. */
  function keepContext(at: Cursor, children: Cursor[], subject: string, isBeside: boolean): void {
    const patterns = [SUBJECTS.get(subject)?.around, isBeside ? SUBJECTS.get(subject)?.beside : undefined].filter(
      (pattern) => pattern !== undefined,
    );
    for (const { key, value, pointer } of children) {
      if (typeof value !== 'object' && patterns.some((pattern) => pattern.test(asWords(key)))) keep(subject, pointer);
    }
    if (!/^\d+$/.test(at.key) || (subject === 'price' && skillPointers.has(at.pointer))) return;
    const labels = children.filter(({ key, value }) => IDENTIFIES.test(key) && typeof value === 'string');
    const label = labels.find(({ key }) => key !== 'url') ?? labels[0];
    if (label) keep(subject, label.pointer);
  }

  function walk(at: Cursor, depth: number, outer: string | undefined): Set<string> {
    const [below, beside] = [new Set<string>(), new Set<string>()];
    const children = childrenOf(at);
    for (const child of children) {
      if (isLeftOut?.(child) || isPassedOver(at, child, outer)) continue;
      const isSkill = skillPointers.has(child.pointer);
      const isItem = Array.isArray(at.value);
      const isNamed = isItem ? outer !== undefined : !isSkill && !namesWork(at, child);
      const subject = isNamed ? subjectOf(isItem ? '' : nameOf(at, child), child.value, depth, outer) : outer;
      const own = subject && child.scalar() ? [subject] : [];
      const found = typeof child.value === 'object' ? walk(child, isSkill ? 2 : depth + 1, subject) : own;
      for (const one of found) {
        if (isSkill && one === 'price') {
          pricedSkills.add(child);
          continue;
        }
        below.add(one);
        if (one === subject && one !== outer) beside.add(one);
        keep(one, child.pointer);
      }
    }
    for (const subject of below) keepContext(at, children, subject, beside.has(subject));
    return below;
  }

  walk(card, 1, undefined);
  // A card may state one currency for all its skills.
  if (pricedSkills.size > 0) keepContext(card, card.members(), 'price', false);
  return {
    on(subject, root) {
      const pointers = kept.get(subject);
      return pointers ? quoteMembers(root.members(), ({ pointer }) => pointers.has(pointer)) : [];
    },
  };
}
