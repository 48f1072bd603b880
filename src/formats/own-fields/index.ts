// The fields that operators add where their format has none: a price, a retention period, a list of refusals.
// Those that give a value are quoted in a section, as `own_words`. The others become passages.
import { type Claim, type Cursor, isClaim } from '../../document/claim.ts';
import type { Claims, PairDraft } from '../../document/draft.ts';
import { plainOf } from '../../document/merge.ts';
import { keysOf } from '../../json/pointer.ts';
import type { Json } from '../../json/values.ts';
import { type Field, fieldsOf } from '../../quantities/fields.ts';
import { readPrices } from '../../quantities/index.ts';
import { QUESTIONS } from '../../topics/index.ts';
import { price } from '../../topics/price.ts';
import type { Topic } from '../../topics/topic.ts';
import { paramsOf } from '../a2a/extensions.ts';
import type { ReadContext } from '../format.ts';
import { findOwnWords, type OwnWords } from './find.ts';

/** The claim at a pointer into a draft, or the one that holds that place. */
function claimAt(draft: unknown, pointer: string): Claim<Json> | undefined {
  const found = keysOf(pointer).reduce(
    (part, key) => (isClaim(part) ? part : (part as Record<string, unknown> | undefined)?.[key]),
    draft,
  );
  return isClaim(found) ? found : undefined;
}

export function remarkOn(
  topic: Topic,
  draft: unknown,
  remarks: Field[],
  { remark }: Pick<ReadContext, 'remark'>,
): void {
  for (const { at, name } of remarks.slice(0, 5)) {
    const claim = claimAt(draft, at);
    if (claim) remark(topic, claim, name);
  }
}

const fieldsIn = (pairs: PairDraft[]) => fieldsOf(plainOf(pairs), '');

export interface OwnFieldClaims extends OwnWords {
  /** What the source says of the agent as a whole, by section. */
  claims: Claims;
  /** The price in one skill's own fields. */
  priceOf: (skill: Cursor) => PairDraft[];
}

export function readOwnFields(
  root: Cursor,
  skills: Cursor[],
  context: Pick<ReadContext, 'remark' | 'knownExtensions'>,
  isLeftOut?: (at: Cursor) => boolean,
): OwnFieldClaims {
  const readByOthers = new Set(
    context.knownExtensions.flatMap((uri) => paramsOf(root, uri).map(({ pointer }) => pointer)),
  );
  const found = findOwnWords(root, skills, (at) => readByOthers.has(at.pointer) || isLeftOut?.(at) === true);
  function withValue(topic: Topic, pairs: PairDraft[], around?: Field[]): PairDraft[] {
    if (pairs.length === 0 || !topic.fields) return [];
    const { values, remarks } = topic.fields.read(fieldsIn(pairs), around);
    remarkOn(topic, pairs, remarks, context);
    return values.length > 0 ? pairs : [];
  }

  const general = found.on('price', root);
  const around = fieldsIn(general);
  const ofSkills = new Map(skills.map((skill) => [skill, withValue(price, found.on('price', skill), around)]));
  // A skill's price may take its currency from the card, which then has to be quoted too.
  const isLeanedOn = [...ofSkills.values()].some(
    (pairs) => pairs.length > 0 && readPrices(fieldsIn(pairs)).values.length === 0,
  );
  const claims: Record<string, { own_words: Record<string, PairDraft[]> }> = {};
  for (const topic of QUESTIONS) {
    if (!topic.fields) continue;
    const { section, member } = topic.fields;
    const pairs = withValue(topic, topic === price ? general : found.on(member, root));
    (claims[section] ??= { own_words: {} }).own_words[member] = topic === price && isLeanedOn ? general : pairs;
  }
  return { ...found, claims, priceOf: (skill) => ofSkills.get(skill) ?? [] };
}
