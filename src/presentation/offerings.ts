import { asObject, isObject } from '../json/values.ts';
import type { Attribution } from './attribution.ts';
import { type Group, type Part, remark, type Row } from './line.ts';
import { linesOf, restRows, rowOf } from './lines.ts';
import { labelOf } from './wording.ts';

const isGrant = ({ value }: Part) =>
  asObject(value).kind === 'shared_resource' ||
  asObject(value).grant !== undefined ||
  asObject(value).external === true;
const isStanding = ({ value }: Part) => Number(asObject(value).when === 'standing');

/** §9.8: a grant is not a file, and one that outlasts the work comes first. */
function inputRows(offering: Part, attribution: Attribution): Row[] {
  const lists = ['inputs', 'inputs_by_terms'].map((key) => ({ key, inputs: offering.takeList(key) }));
  const row = (label: string, inputs: Part[]) =>
    inputs.length > 0 ? [{ label, lines: inputs.flatMap((input) => linesOf(input, attribution, 0, true)) }] : [];
  const grants = lists.flatMap(({ inputs }) => inputs.filter(isGrant)).sort((a, b) => isStanding(b) - isStanding(a));
  return [
    ...row('access that you grant it', grants),
    ...lists.flatMap(({ key, inputs }) =>
      row(
        key === 'inputs' ? 'you send' : labelOf(key),
        inputs.filter((input) => !isGrant(input)),
      ),
    ),
  ];
}

/** §9.5: an offer to try is never shown as a claim to be able. */
function scopeOf(offering: Part): { badge?: string; rows: Row[] } {
  const scope = offering.take(
    'scope',
    (value) => value === 'task-specific' || value === 'open-with-focus' || value === 'open-ended',
  )?.value;
  const row = (text: string) => [{ label: 'scope', lines: [remark(text)] }];
  if (scope === 'open-ended')
    return {
      badge: 'Open-ended: takes any instruction',
      rows: row('It makes no claim about what it can do. Its authority and ceilings bound it.'),
    };
  if (scope !== 'open-with-focus') return { rows: [] };
  return {
    badge: `Open, within a focus on ${offering.takeText('focus') ?? 'nothing stated'}`,
    rows: row('It will try instructions within that focus. That is no claim that it can do them.'),
  };
}

export function offeringGroup(offering: Part, attribution: Attribution): Group {
  if (!isObject(offering.value)) return { rows: [rowOf(offering, attribution, 'offering')] };
  const [name, id] = [
    offering.take('name', (value) => typeof value === 'string'),
    offering.take('id', (value) => typeof value === 'string'),
  ];
  const { badges, seen } = attribution.badgesOf(offering, false);
  const scope = scopeOf(offering);
  const named = (key: string, label?: string) => {
    const member = offering.take(key);
    return member ? [rowOf(member, attribution, label)] : [];
  };
  const noTrial = offering.take(
    'trial',
    (trial) => asObject(trial).offered === false && Object.keys(asObject(trial)).length === 1,
  );
  return {
    heading: {
      at: (name ?? id ?? offering).at,
      text: ((name ?? id)?.value as string | undefined) ?? 'An unnamed offering',
      aside: name && id?.value !== name.value ? (id?.value as string | undefined) : undefined,
      badges: [...(scope.badge ? [{ text: scope.badge, tone: 'warn' as const }] : []), ...badges],
    },
    rows: [
      ...scope.rows,
      ...named('does', scope.badge ? 'what it will try' : undefined),
      ...named('price'),
      ...inputRows(offering, attribution),
      ...named('outputs', 'you get'),
      ...restRows(offering, attribution),
      ...(noTrial ? [{ label: 'trial', lines: [{ at: noTrial.at, text: 'None offered' }] }] : []),
      ...(seen ? [{ label: 'checked', lines: [remark(seen)] }] : []),
    ],
  };
}
