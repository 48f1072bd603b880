import { kindInWords, signatureInWords } from '../../document/source-words.ts';
import { valueInWords } from '../../document/value-words.ts';
import { asText, type Json, type JsonObject, textsIn } from '../../json/values.ts';
import { escapeInvisible } from '../../words/invisible.ts';
import { inWords, timeInWords } from '../../words/text.ts';

/** Members that have a place of their own in a source's row, when they are the text or the list of texts expected. */
const PLACED = new Set(
  'id kind url what at fetched_at digest signature why key key_publisher key_source not_used published_by linked_by'.split(
    ' ',
  ),
);
const PLACED_LISTS = new Set(['uncovered', 'withheld', 'disagreements']);
const isPlaced = (key: string, value: Json) =>
  Array.isArray(value)
    ? PLACED_LISTS.has(key) && textsIn(value).length === value.length
    : typeof value === 'string' &&
      (PLACED.has(key) || (key === 'key_origin' && /^https?:|^the document itself$/.test(value)));
const LABELS = new Map([
  ['requested_url', 'redirected from'],
  ['a2a_version', 'asked as A2A'],
  ['committed_by', 'its digest is fixed by'],
  ['same_key_as', 'signed by the same key as'],
]);

const text = (value: Json | undefined) => (typeof value === 'string' ? escapeInvisible(value) : undefined);

/** A source's row in the table, with every member that it has. */
export function sourceDetails(source: JsonObject, doc: JsonObject) {
  const [kind, proves] = kindInWords(source.kind);
  const { whose } = signatureInWords(source, doc);
  const time = asText(source.fetched_at) ?? asText(source.at);
  const listed = (label: string, pointers: Json | undefined) =>
    textsIn(pointers).length > 0 ? [`${label}: ${textsIn(pointers).join(', ')}`] : [];
  return {
    id: text(source.id) ?? '(no id)',
    kind: escapeInvisible(kind),
    proves: source.published_by
      ? "The assembler's own list of A2A's operations. It describes the protocol, not this agent."
      : proves,
    url: text(source.url),
    what: text(source.what),
    time: text(time && timeInWords(time)),
    digest: text(source.digest),
    key: text(source.key),
    whose: whose && `${whose}${source.key_source ? `, at ${text(source.key_origin) ?? ''}` : ''}`,
    why: text(source.why),
    warnings: [
      ...(source.not_used ? [`Not used. ${valueInWords(source.not_used)}`] : []),
      ...listed('Outside the signature', source.uncovered),
      ...listed('Not copied, since they look like credentials', source.withheld),
      ...textsIn(source.disagreements).map((sentence) => `Disagreement: ${sentence}`),
    ].map(escapeInvisible),
    others: Object.entries(source)
      .flatMap(([key, value]) =>
        value === undefined || isPlaced(key, value)
          ? []
          : [escapeInvisible(`${LABELS.get(key) ?? inWords(key)} ${valueInWords(value)}`)],
      )
      .join(' · '),
  };
}
