// Which of the agent's offerings a standing proposal is for, Agent SoW §5.2 and §12.1.
import { type Claim, Cursor, firstOfEach } from '../../document/claim.ts';
import { CARD, type Evidence, type Source, usedSources } from '../../document/evidence.ts';
import { readSkill, skillsOf } from '../a2a/skills.ts';
import { DESCRIPTOR } from '../descriptor/binding-warnings.ts';
import type { ReadContext } from '../format.ts';

/** Every proposal asks, and a card may list thousands of skills. */
const listedIds = new WeakMap<Source, Set<unknown>>();

function idsListedBy(source: Source): Set<unknown> {
  const known = listedIds.get(source);
  if (known) return known;
  const root = Cursor.over(source);
  const ids =
    source.entry.kind === CARD
      ? skillsOf(root).map((skill) => readSkill(skill).id)
      : root
          .get('offerings')
          .items()
          .map((offering) => offering.get('id').label());
  const found = new Set(ids.map((id) => id?.value));
  listedIds.set(source, found);
  return found;
}

const isListed = (evidence: Evidence, id: string) =>
  [CARD, DESCRIPTOR].flatMap((kind) => usedSources(evidence, kind)).some((source) => idsListedBy(source).has(id));

/** The scope clause decides. Where it names no offering, the rates do, and then the labels on the card's link. */
function offeringsNamed(root: Cursor): Claim<string>[] {
  const scope = root.get('scope');
  const rates = scope.get('process').exists ? [] : root.get('price').get('rates').items();
  const lists = [
    scope
      .get('offerings')
      .each()
      .flatMap((id) => id.label() ?? []),
    rates.flatMap((rate) => rate.get('offering').text() ?? []),
    root.source.via?.link.about ?? [],
  ];
  return firstOfEach(lists.find((list) => list.length > 0) ?? []);
}

/** Every other clause holds for the scope, so terms with nothing in theirs state nothing. */
export function whyNoOffer(source: Source, evidence: Evidence): string | undefined {
  const root = Cursor.over(source);
  const scope = root.get('scope');
  if (scope.get('process').exists)
    return scope.get('offerings').each().length > 0
      ? 'Their scope names both offerings and a process, which Agent SoW §5.2.1 forbids.'
      : undefined;
  const named = offeringsNamed(root);
  return named.length === 0 || named.some(({ value }) => isListed(evidence, value))
    ? undefined
    : 'They are for no offering that the card or a readable Descriptor lists, so they are not an offer (Agent SoW §12.1).';
}

/** Terms create no offering, and a process is not one (§5.2.1). */
export function offeringsUnder(root: Cursor, { evidence, unread }: ReadContext): Claim<string>[] {
  const at = root
    .get('scope')
    .get('offerings')
    .each()
    .filter((id) => !isListed(evidence, id.label()?.value ?? ''));
  const why = 'Its scope names an offering that neither the card nor a readable Descriptor lists (Agent SoW §12.1).';
  if (at.length > 0) unread({ at, why, section: 'terms' });
  return offeringsNamed(root).filter(({ value }) => isListed(evidence, value));
}
