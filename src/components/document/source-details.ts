import { asText, type JsonObject, textsIn } from '../../model/json.ts';
import { inWords } from '../../model/silence-words.ts';
import { kindInWords, signatureInWords } from '../../model/source-words.ts';
import { reveal, timeInWords, valueInWords } from '../../model/value-words.ts';

/** Members that have a place of their own in a source's row. */
const PLACED = new Set(
  'id kind url what at fetched_at digest signature why key key_origin key_publisher key_source uncovered withheld not_used disagreements published_by linked_by'.split(
    ' ',
  ),
);
const LABELS = new Map([
  ['requested_url', 'redirected from'],
  ['a2a_version', 'asked as A2A'],
  ['committed_by', 'its digest is fixed by'],
  ['same_key_as', 'signed by the same key as'],
]);

const text = (value: JsonObject['key']) => (value === undefined ? undefined : reveal(valueInWords(value)));

/** A source's row in the table, with every member that it has. */
export function sourceDetails(source: JsonObject, doc: JsonObject) {
  const [kind, proves] = kindInWords(source.kind);
  const { whose } = signatureInWords(source, doc);
  const time = source.fetched_at ?? source.at;
  const listed = (label: string, pointers: JsonObject['key']) =>
    textsIn(pointers).length > 0 ? [`${label}: ${textsIn(pointers).join(', ')}`] : [];
  return {
    id: text(source.id) ?? '(no id)',
    kind: reveal(kind),
    proves: source.published_by
      ? "The assembler's own list of A2A's operations. It describes the protocol, not this agent."
      : proves,
    url: text(source.url),
    what: text(source.what),
    time: asText(time) ? reveal(timeInWords(time as string)) : text(time),
    digest: text(source.digest),
    key: text(source.key),
    whose: whose && `${whose}${source.key_source ? `, at ${text(source.key_origin) ?? ''}` : ''}`,
    why: text(source.why),
    warnings: [
      ...(source.not_used ? [`Not used. ${valueInWords(source.not_used)}`] : []),
      ...listed('Outside the signature', source.uncovered),
      ...listed('Not copied, since they look like credentials', source.withheld),
      ...textsIn(source.disagreements).map((sentence) => `Disagreement: ${sentence}`),
    ].map(reveal),
    others: Object.entries(source)
      .flatMap(([key, value]) =>
        PLACED.has(key) || value === undefined
          ? []
          : [reveal(`${LABELS.get(key) ?? inWords(key)} ${valueInWords(value)}`)],
      )
      .join(' · '),
  };
}
