// Members that mean more than their names say.
import { asText, isObject, type Json } from '../../model/json.ts';
import { AXES } from '../../model/sections.ts';
import { type Line, type Part, remark, type Row } from './line.ts';
import { linesOf, restLines, restRows, rowOf } from './lines.ts';
import type { Voice } from './voice.ts';
import { labelOf } from './wording.ts';

export type Rows = (section: Part, voice: Voice) => Row[];

const unlessEmpty = (label: string, lines: Line[]): Row[] => (lines.length > 0 ? [{ label, lines }] : []);
const taking = (section: Part, voice: Voice, ...keys: string[]) =>
  keys.flatMap((key) => section.take(key) ?? []).map((member) => rowOf(member, voice));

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
  const lines = schemes.flatMap((scheme) => linesOf(scheme, voice, 0, true));
  return [
    ...endpoint,
    ...unlessEmpty(
      'credentials',
      none
        ? [{ at: none.at, text: 'It says that none are needed' }]
        : schemes.length > 1
          ? [remark('Any one of these will do.'), ...lines]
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
  return unlessEmpty('will not', [...(statement ? linesOf(statement, voice) : []), ...(kind ? [remark(kind)] : [])]);
};

export const reachesRows: Rows = (section, voice) =>
  unlessEmpty(
    'suggested ceilings, not the ones in force',
    section.takeList('ceilings').flatMap((one) => linesOf(one, voice, 0, true)),
  );

export const handlingRows: Rows = (section, voice) => {
  const clause =
    typeof section.peek('retention_max_days') === 'number' ? section.take('retention_clause', isObject) : undefined;
  const { badges = [] } = clause ? voice.badgesOf(clause) : {};
  const retention = taking(section, voice, 'retention_max_days').map(({ label, lines }) => ({
    label,
    lines: [...lines.map((line) => ({ ...line, badges })), ...(clause ? restLines(clause, voice, 1) : [])],
  }));
  const byTerms = section.takeList('by_terms').map((terms) => {
    const label = `under ${terms.takeText('terms') ?? 'one proposal'}`;
    const saysNothing =
      isObject(terms.value) && Object.keys(terms.value).every((key) => key === 'terms' || key === 'offerings');
    return {
      label,
      lines: [
        ...linesOf(terms, voice),
        ...(saysNothing ? [remark('These terms are silent on what the others say here.')] : []),
      ],
    };
  });
  return [...retention, ...byTerms];
};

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

const LABEL_ONLY =
  "It names only the key's label, which any key can carry, so it counts only for a card served from that domain.";
const PROOFS = new Map<unknown, [name: string, proves: string]>([
  ['dns-txt', ['DNS record', `Whoever controls the domain's DNS vouches for a key. ${LABEL_ONLY}`]],
  ['lake-json', ['lake.json', `Whoever controls the domain's website vouches for a key. ${LABEL_ONLY}`]],
  [
    'did-web',
    [
      'did:web',
      "Whoever controls the domain's website vouches for this very key. It does not show who runs the endpoint, or that the card is true.",
    ],
  ],
  [
    'did-configuration',
    [
      'DID configuration',
      'The domain and a DID name each other, and that DID lists this very key. It does not show that the card is true.',
    ],
  ],
]);

export const lakeRows: Rows = (section, voice) => [
  ...taking(section, voice, 'role', 'owner_domain', 'web_id'),
  ...unlessEmpty(
    'domain proofs',
    section.takeList('domain_proofs').flatMap((proof) => {
      const [text, proves] = PROOFS.get(proof.take('kind', (kind) => PROOFS.has(kind))?.value) ?? [];
      if (!text || !proves) return linesOf(proof, voice);
      proof.take('record', (id) => voice.source(id));
      return [
        { at: proof.at, text, badges: voice.badgesOf(proof).badges },
        remark(proves, 1),
        ...restLines(proof, voice, 1),
      ];
    }),
  ),
];

function axisRow(axis: Part, voice: Voice): Row {
  if (!isObject(axis.value)) return rowOf(axis, voice);
  const term = (holder: Part, key: string): Line[] => {
    const [value, label] = [holder.takeText(key), holder.takeText('label')];
    const weight = holder.take('weight', (one) => typeof one === 'number' && one >= 0 && one <= 1)?.value as
      number | undefined;
    return (label ?? value)
      ? [
          {
            at: holder === axis && value ? `${axis.at}/value` : holder.at,
            text: label ?? value ?? '',
            aside: label && value,
            weight,
          },
        ]
      : [];
  };
  const terms = [
    ...term(axis, 'value'),
    ...axis
      .takeList('values')
      .flatMap((one) =>
        isObject(one.value) ? [...term(one, 'term'), ...restLines(one, voice, 1)] : linesOf(one, voice),
      ),
  ];
  const [name, uri] = [axis.takeText('vocabulary_name'), axis.takeText('vocabulary_uri')];
  const grounding: Line =
    (name ?? uri)
      ? {
          at: `${axis.at}/vocabulary_${uri ? 'uri' : 'name'}`,
          label: 'vocabulary',
          text: name ?? uri ?? '',
          aside: name ? uri : 'unnamed',
          style: 'quiet',
        }
      : remark('No vocabulary is given.');
  return { label: labelOf(axis.key), lines: [...terms, grounding, ...restLines(axis, voice, 0)] };
}

export const eidosRows: Rows = (section, voice) => {
  const [slot, disposition] = [section.take('slot'), section.take('disposition', isObject)];
  const axes = AXES.flatMap((axis) => disposition?.take(axis) ?? []);
  return [
    ...[slot ?? [], axes].flat().map((axis) => axisRow(axis, voice)),
    ...(disposition ? restRows(disposition, voice) : []),
  ];
};
