// One offering, with what a buyer sends and gets.
import { isDeepStrictEqual } from 'node:util';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import type { Artifact, Offering } from '../document/schema/section-parts.ts';
import { isObject } from '../json/values.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { answerOf } from '../topics/answer.ts';
import { type PriceValue, rateInWords } from '../topics/price-values.ts';
import { price } from '../topics/price.ts';
import type { Attribution } from './attribution.ts';
import { type Group, type Line, remark, type Row } from './line.ts';
import { linesOf, restRows, rowOf } from './lines.ts';
import type { Known, Part } from './part.ts';
import { unlessEmpty } from './special-rows.ts';
import { labelOf } from './wording.ts';

const isGrant = ({ known }: Known<Artifact>) =>
  known.kind === 'shared_resource' || known.grant !== undefined || known.external === true;
const isStanding = ({ known }: Known<Artifact>) => Number(known.when === 'standing');

/** §9.8: a grant is not a file, and one that outlasts the work comes first. */
function inputRows(offering: Known<Offering>, attribution: Attribution): Row[] {
  const [inputs, byTerms] = [offering.takeList('inputs'), offering.takeList('inputs_by_terms')];
  const row = (label: string, items: Part[]) =>
    unlessEmpty(
      label,
      items.flatMap((input) => linesOf(input, attribution, 0, true)),
    );
  return [
    ...row(
      'access that you grant it',
      [...inputs, ...byTerms].filter(isGrant).sort((a, b) => isStanding(b) - isStanding(a)),
    ),
    ...row(
      'you send',
      inputs.filter((input) => !isGrant(input)),
    ),
    ...row(
      labelOf('inputs_by_terms'),
      byTerms.filter((input) => !isGrant(input)),
    ),
  ];
}

/** §9.5: an offer to try is never shown as a claim to be able. */
function scopeOf(offering: Known<Offering>): { badge?: string; rows: Row[] } {
  const scope = offering.take('scope')?.known;
  const row = (text: string) => [{ label: 'scope', lines: [remark(text)] }];
  if (scope === 'open-ended')
    return {
      badge: 'Open-ended: takes any instruction',
      rows: row('It claims no ability. Only its authority and ceilings bound it.'),
    };
  if (scope !== 'open-with-focus') return { rows: [] };
  return {
    badge: `Open, within a focus on ${offering.take('focus')?.known ?? 'nothing stated'}`,
    rows: row('It will try instructions within that focus. That is no claim that it can do them.'),
  };
}

const MOST_PRICES = 6;
const pricesByOffering = new WeakMap<AgentDoc, Map<string | undefined, PriceValue[]>>();

/** A price stands inside its offering, or in a list of the operator's own under the offering's id or name. */
const offeringOf = ({ at, offering }: PriceValue) =>
  /^\/sections\/sells\/\w+\/\d+(?=\/price|\/other_terms)/.exec(at)?.[0] ?? (offering && `named ${offering}`);

function priceCell({ at, known }: Known<Offering>, doc: AgentDoc): Line[] {
  const prices = getOrMake(pricesByOffering, doc, () => Map.groupBy(answerOf(doc, price).values, offeringOf));
  const names = [...new Set([known.id, known.name])].flatMap((name) => (name ? `named ${name}` : []));
  const values = [at, ...names].flatMap((key) => prices.get(key) ?? []);
  const lines = values
    .slice(0, MOST_PRICES)
    .map((value): Line => ({ at: value.at, text: rateInWords(value), style: 'strong' }));
  return values.length > MOST_PRICES ? [...lines, remark(`and ${values.length - MOST_PRICES} more`)] : lines;
}

export function offeringGroup(offering: Known<Offering>, attribution: Attribution): Group {
  if (!isObject(offering.value)) return { rows: [rowOf(offering, attribution, 'offering')] };
  const [name, id] = [offering.take('name'), offering.take('id')];
  const { badges, seen } = attribution.badgesOf(offering, false);
  const scope = scopeOf(offering);
  const does = offering.take('does');
  const named = (key: keyof Offering, label?: string) => {
    const member = offering.take(key);
    return member ? [rowOf(member, attribution, label)] : [];
  };
  const noTrial = offering.takeIf('trial', (trial) =>
    isDeepStrictEqual(trial, { offered: false } satisfies Offering['trial']),
  );
  return {
    heading: {
      at: (name ?? id ?? offering).at,
      text: (name ?? id)?.known ?? 'An unnamed offering',
      aside: name && id?.known !== name.known ? id?.known : undefined,
      badges: [...(scope.badge ? [{ text: scope.badge, tone: 'warn' as const }] : []), ...badges],
    },
    cells: {
      does: does ? [{ at: does.at, text: does.known, label: scope.badge && 'will try' }] : [],
      price: priceCell(offering, attribution.doc),
    },
    rows: [
      ...scope.rows,
      ...named('price'),
      ...inputRows(offering, attribution),
      ...named('outputs', 'you get'),
      ...restRows(offering, attribution),
      ...(noTrial ? [{ label: 'trial', lines: [{ at: noTrial.at, text: 'None offered' }] }] : []),
      ...(seen ? [{ label: 'checked', lines: [remark(seen)] }] : []),
    ],
  };
}
