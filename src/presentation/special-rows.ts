// Members that mean more than their names say.
import { processorPlacesOutside } from '../document/places.ts';
import type { HandlingTerms } from '../document/schema/section-parts.ts';
import type { Sections } from '../document/schema/sections.ts';
import { isObject } from '../json/values.ts';
import type { Attribution } from './attribution.ts';
import { type Line, remark, type Row } from './line.ts';
import { linesOf, restLines, rowOf } from './lines.ts';
import type { Known, Part } from './part.ts';
import { labelOf } from './wording.ts';

export type Rows<Name extends keyof Sections> = (section: Known<Sections[Name]>, attribution: Attribution) => Row[];

export const unlessEmpty = (label: string, lines: Line[]): Row[] => (lines.length > 0 ? [{ label, lines }] : []);
export const taking = <T>(section: Part<T>, attribution: Attribution, ...keys: (keyof T & string)[]) =>
  keys.flatMap((key) => section.take(key) ?? []).map((member) => rowOf(member, attribution));

export const identityRows: Rows<'identity'> = (section, attribution) =>
  taking(section, attribution, 'name', 'operator', 'url', 'description');

export const accessRows: Rows<'access'> = (section, attribution) => {
  const endpoint = taking(
    section,
    attribution,
    'address',
    'protocol',
    'transport',
    'protocol_version',
    'tenant',
    'other_addresses',
  );
  const none = section.take('schemes', ({ length }) => length === 0);
  const schemes = section.takeList('schemes');
  const isRequired = !/\/(security_?schemes|skills)\//i.test(
    attribution.markOf(`${section.at}/schemes/0/name`)?.pointer ?? '',
  );
  const lines = schemes.flatMap((scheme) => linesOf(scheme, attribution, 0, true));
  return [
    ...endpoint,
    ...unlessEmpty(
      'credentials',
      none
        ? [{ at: none.at, text: 'It says that none are needed' }]
        : schemes.length > 1
          ? [
              remark(
                isRequired
                  ? 'Any one of these will do.'
                  : 'It names these, and states no requirement for the agent as a whole.',
              ),
              ...lines,
            ]
          : lines,
    ),
  ];
};

const REFUSAL_KINDS = new Map<unknown, string>([
  ['prose', 'That is prose, not a clause: nothing enforces it.'],
  ['clause', 'That is a clause of its signed terms.'],
  ['role', 'That comes with the standard role that it declares.'],
]);

export const refusesRows: Rows<'refuses'> = (section, attribution) => {
  const statement = section.take('statement');
  const kind = REFUSAL_KINDS.get(section.takeIf('kind', (value) => REFUSAL_KINDS.has(value))?.value);
  const clauses = section.takeList('out_of_scope').flatMap((clause) => {
    const examples = clause.take('examples');
    if (!examples) return linesOf(clause, attribution);
    clause.take('kind');
    const { badges } = attribution.badgesOf(clause);
    return [
      ...linesOf(examples, attribution).map((line) => ({ ...line, badges })),
      ...restLines(clause, attribution, 1),
    ];
  });
  return [
    ...unlessEmpty('will not', [
      ...(statement ? linesOf(statement, attribution) : []),
      ...(kind ? [remark(kind)] : []),
    ]),
    ...unlessEmpty('outside its terms', clauses),
  ];
};

export const reachesRows: Rows<'reaches'> = (section, attribution) =>
  unlessEmpty(
    'suggested ceilings, not the ones in force',
    section.takeList('ceilings').flatMap((one) => linesOf(one, attribution, 0, true)),
  );

/** The number of days, with the grade of its clause beside it. */
function retentionLines(holder: Part<HandlingTerms>, attribution: Attribution): Line[] {
  const days = holder.take('retention_max_days');
  const clause = days && holder.take('retention_clause');
  if (!days) return [];
  const badges = clause && attribution.badgesOf(clause).badges;
  return [
    ...linesOf(days, attribution).map((line) => ({ ...line, badges })),
    ...(clause ? restLines(clause, attribution, 1) : []),
  ];
}

function termsRow(terms: Known<NonNullable<Sections['handling']['by_terms']>[number]>, attribution: Attribution): Row {
  if (!isObject(terms.value)) return rowOf(terms, attribution);
  const label = `under ${terms.take('terms')?.known ?? 'one proposal'}`;
  const offerings = terms.take('offerings');
  const retention = retentionLines(terms, attribution).map((line) => ({
    label: labelOf('retention_max_days'),
    ...line,
  }));
  const said = [...retention, ...restLines(terms, attribution, 0)];
  return {
    label,
    lines: [
      ...(offerings ? linesOf(offerings, attribution).map((line) => ({ label: 'for', ...line })) : []),
      ...(said.length > 0 ? said : [remark('Nothing that was read in these terms speaks to this.')]),
    ],
  };
}

/** A list of places never stands as the answer beside a processor that works outside it. */
function placeRows(section: Known<Sections['handling']>, attribution: Attribution): Row[] {
  const outside = processorPlacesOutside(section.known);
  const places = section.take('processed_in');
  if (!places) return [];
  if (outside.length === 0) return [rowOf(places, attribution)];
  const { label, lines } = rowOf(places, attribution, 'places that it lists');
  return [{ label, lines: [...lines, remark(`A processor below works outside them, in ${outside.join(', ')}.`)] }];
}

export const handlingRows: Rows<'handling'> = (section, attribution) => [
  ...unlessEmpty(labelOf('retention_max_days'), retentionLines(section, attribution)),
  ...placeRows(section, attribution),
  ...taking(section, attribution, 'promises'),
  ...section.takeList('by_terms').map((terms) => termsRow(terms, attribution)),
];

const STANDINGS = new Map<unknown, [label: string, meaning: string]>([
  [
    'bureau',
    ['reputation bureau', 'The card said, when it was fetched, that this bureau reports on it. No report was read.'],
  ],
  ['badge', ['badge', 'The card presents this as issued by that agent. It was not verified here.']],
  ['reputation-report', ['reputation report', 'Its figures are in the source, and are not summarised here.']],
  ['eval-record', ['evaluation', 'Anyone can sign an evaluation. Weigh it by who this is.']],
]);

function badgeType(jwt: string): string | undefined {
  const claims = Buffer.from(jwt.split('.')[1] ?? '', 'base64url').toString();
  return /"type"\s*:\s*\[[^\]]{0,200}?"(\w+)"\s*\]/.exec(claims)?.[1];
}

export const standingRows: Rows<'standing'> = (section, attribution) =>
  section.takeList('entries').map((entry) => {
    const [label = 'entry', meaning] = STANDINGS.get(entry.take('kind')?.known) ?? [];
    entry.take('record', (id) => attribution.source(id));
    const credential = entry.take('credential', badgeType);
    const named = credential ? [{ at: credential.at, text: badgeType(credential.known) ?? '' }] : [];
    return { label, lines: [...named, ...linesOf(entry, attribution), ...(meaning ? [remark(meaning)] : [])] };
  });
