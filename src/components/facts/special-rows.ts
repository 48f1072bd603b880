// Members that mean more than their names say.
import { asText, isObject, type Json } from '../../model/json.ts';
import { type Line, type Part, remark, type Row } from './line.ts';
import { linesOf, restLines, rowOf } from './lines.ts';
import type { Voice } from './voice.ts';
import { labelOf } from './wording.ts';

export type Rows = (section: Part, voice: Voice) => Row[];

export const unlessEmpty = (label: string, lines: Line[]): Row[] => (lines.length > 0 ? [{ label, lines }] : []);
export const taking = (section: Part, voice: Voice, ...keys: string[]) =>
  keys.flatMap((key) => section.take(key) ?? []).map((member) => rowOf(member, voice));

export const identityRows: Rows = (section, voice) =>
  taking(section, voice, 'name', 'operator', 'url', 'description', 'does');

export const accessRows: Rows = (section, voice) => {
  const endpoint = taking(
    section,
    voice,
    'address',
    'protocol',
    'transport',
    'protocol_version',
    'tenant',
    'other_addresses',
  );
  const none = section.take('schemes', (value) => Array.isArray(value) && value.length === 0);
  const schemes = section.takeList('schemes');
  const isRequired = !/\/(security_?schemes|skills)\//i.test(
    voice.markOf(`${section.at}/schemes/0/name`)?.pointer ?? '',
  );
  const lines = schemes.flatMap((scheme) => linesOf(scheme, voice, 0, true));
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

export const refusesRows: Rows = (section, voice) => {
  const statement = section.take('statement');
  const kind = REFUSAL_KINDS.get(section.take('kind', (value) => REFUSAL_KINDS.has(value))?.value);
  const clauses = section.takeList('out_of_scope').flatMap((clause) => {
    const examples = clause.take('examples');
    if (!examples) return linesOf(clause, voice);
    clause.take('kind', (value) => value === 'clause');
    const { badges } = voice.badgesOf(clause);
    return [...linesOf(examples, voice).map((line) => ({ ...line, badges })), ...restLines(clause, voice, 1)];
  });
  return [
    ...unlessEmpty('will not', [...(statement ? linesOf(statement, voice) : []), ...(kind ? [remark(kind)] : [])]),
    ...unlessEmpty('outside its terms', clauses),
  ];
};

export const reachesRows: Rows = (section, voice) =>
  unlessEmpty(
    'suggested ceilings, not the ones in force',
    section.takeList('ceilings').flatMap((one) => linesOf(one, voice, 0, true)),
  );

/** The number of days, with the grade of its clause beside it. */
function retentionLines(holder: Part, voice: Voice): Line[] {
  const days = holder.take('retention_max_days', (value) => typeof value === 'number');
  const clause = days && holder.take('retention_clause', isObject);
  if (!days) return [];
  const badges = clause && voice.badgesOf(clause).badges;
  return [...linesOf(days, voice).map((line) => ({ ...line, badges })), ...(clause ? restLines(clause, voice, 1) : [])];
}

function termsRow(terms: Part, voice: Voice): Row {
  if (!isObject(terms.value)) return rowOf(terms, voice);
  const label = `under ${terms.takeText('terms') ?? 'one proposal'}`;
  const offerings = terms.take('offerings');
  const retention = retentionLines(terms, voice).map((line) => ({ label: labelOf('retention_max_days'), ...line }));
  const said = [...retention, ...restLines(terms, voice, 0)];
  return {
    label,
    lines: [
      ...(offerings ? linesOf(offerings, voice).map((line) => ({ label: 'for', ...line })) : []),
      ...(said.length > 0 ? said : [remark('These terms are silent on what the others say here.')]),
    ],
  };
}

export const handlingRows: Rows = (section, voice) => [
  ...unlessEmpty(labelOf('retention_max_days'), retentionLines(section, voice)),
  ...taking(section, voice, 'processed_in', 'promises'),
  ...section.takeList('by_terms').map((terms) => termsRow(terms, voice)),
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

function badgeType(jwt: Json | undefined): string | undefined {
  const claims = Buffer.from(asText(jwt)?.split('.')[1] ?? '', 'base64url').toString();
  return /"type"\s*:\s*\[[^\]]{0,200}?"(\w+)"\s*\]/.exec(claims)?.[1];
}

export const standingRows: Rows = (section, voice) =>
  section.takeList('entries').map((entry) => {
    const [label = 'entry', meaning] = STANDINGS.get(entry.take('kind', (kind) => STANDINGS.has(kind))?.value) ?? [];
    entry.take('record', (id) => voice.source(id));
    const credential = entry.take('credential', badgeType);
    const named = credential ? [{ at: credential.at, text: badgeType(credential.value) ?? '' }] : [];
    return { label, lines: [...named, ...linesOf(entry, voice), ...(meaning ? [remark(meaning)] : [])] };
  });
