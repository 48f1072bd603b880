// A2A has no field for price, privacy or refusals, so operators add their own. Those have stated the topic.
import type { Cursor } from '../../document/claim.ts';
import { type PairDraft, quoteMembers } from '../../document/draft.ts';
import { asText } from '../../json/values.ts';
import { getOrMake } from '../../runtime/get-or-make.ts';
import { lakeIdentity } from '../lake/identity.ts';
import { asWords, type Topic, topicOf } from './subjects.ts';

/** These describe a caller's data or the agent's API: a parameter called `price` is not the agent's price. */
const NOT_ABOUT_THE_AGENT =
  /^(signatures|security_?Schemes|security_?Requirements|authentication|examples?|parameters|properties|inputs?|outputs?|\w*schemas?|commands|categories|tags|contracts|epistemic_?Domains)$/i;
/** Standard members that hold no topic, passed over for speed. */
const STANDARD =
  /^(id|name|description|version|url|organization|protocol(Version|Binding)|streaming|(default)?(In|Out|in|out)putModes)$/;
/** Says which item of a list a quoted field belongs to. */
const IDENTIFIES = /^(id|name|path|uri)$/;

const isRoute = (parent: Cursor, { value }: Cursor) =>
  parent.key === 'endpoints' && /^(\/|https?:|[A-Z]{3,6} )/.test(asText(value) ?? '');

/** An extension's parameters take their topic from its URI's path. One for making payments states no price. */
function nameOf(parent: Cursor, child: Cursor): string {
  const uri = child.key === 'params' ? asText(parent.get('uri').value) : undefined;
  return uri?.replace(/^\w+:\/\/[^/]*|payments?/gi, '') ?? child.key;
}

const childrenOf = (at: Cursor) => (Array.isArray(at.value) ? at.items() : at.members());

/** The fields near the top whose names, in snake_case, match. For when the card has none of the usual ones. */
export function quoteFieldsNamed(card: Cursor, pattern: RegExp): PairDraft[] {
  const kept = new Set<string>();
  function walk(at: Cursor, levelsLeft: number, isInside: boolean): boolean {
    const matches = isInside || pattern.test(asWords(at.key));
    if (!matches && (levelsLeft === 0 || NOT_ABOUT_THE_AGENT.test(at.key))) return false;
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
  /** What stands below `root` on a topic, with enough around it to say where it stood. */
  on(topic: Topic, root: Cursor): PairDraft[];
}

/** A skill's own price is kept apart from the card's. */
export function findOwnWords(card: Cursor, skills: Cursor[]): OwnWords {
  const skillPointers = new Set(skills.map(({ pointer }) => pointer));
  // The Lake dialect reads it.
  const lakeMenu = lakeIdentity(card)?.params.get('menu').pointer;
  const kept = new Map<Topic, Set<string>>();
  const keep = (topic: Topic, pointer: string) => getOrMake(kept, topic, () => new Set()).add(pointer);

  function walk(at: Cursor, depth: number, outer: Topic | undefined): Set<Topic> {
    const topics = new Set<Topic>();
    const isList = Array.isArray(at.value);
    const children = childrenOf(at);
    for (const child of children) {
      const isSkill = skillPointers.has(child.pointer);
      if (child.pointer === lakeMenu) continue;
      if (!outer && (STANDARD.test(child.key) || NOT_ABOUT_THE_AGENT.test(child.key) || isRoute(at, child))) continue;
      const topic =
        isList || isSkill ? outer : topicOf(nameOf(at, child), typeof child.value === 'boolean', depth, outer);
      const own = topic && child.scalar() ? [topic] : [];
      const found = typeof child.value === 'object' ? walk(child, isSkill ? 2 : depth + 1, topic) : own;
      for (const one of found) {
        if (isSkill && one === 'price') continue;
        topics.add(one);
        keep(one, child.pointer);
      }
    }
    if (/^\d+$/.test(at.key)) {
      const label = children.find(({ key, value }) => IDENTIFIES.test(key) && typeof value === 'string');
      for (const topic of topics)
        if (label && !(topic === 'price' && skillPointers.has(at.pointer))) keep(topic, label.pointer);
    }
    return topics;
  }

  walk(card, 1, undefined);
  return {
    on(topic, root) {
      const pointers = kept.get(topic);
      return pointers ? quoteMembers(root.members(), ({ pointer }) => pointers.has(pointer)) : [];
    },
  };
}
