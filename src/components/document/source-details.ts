import type { AgentDoc, SourceEntry } from '../../document/schema/agentdoc.ts';
import { signatureInWords } from '../../document/source-words.ts';
import { valueInWords } from '../../document/value-words.ts';
import { kindInWords, sourceInWords } from '../../formats/labels.ts';
import { asObject, type Json } from '../../json/values.ts';
import { escapeInvisible } from '../../words/invisible.ts';
import { inWords, timeInWords } from '../../words/text.ts';

/** Members that have a place of their own in a source's row. */
const PLACED = new Set<keyof SourceEntry>([
  ...(['id', 'kind', 'url', 'what', 'at', 'fetched_at', 'digest', 'signature', 'why', 'key', 'key_publisher'] as const),
  ...(['demanded', 'is_inconclusive', 'is_unguarded'] as const),
  ...(['key_source', 'not_used', 'published_by', 'linked_by', 'uncovered', 'withheld', 'disagreements'] as const),
]);
/** These serve the offline check of a page. A reader has them in the JSON. */
const OF_SITE = new Set<keyof SourceEntry>(['site_part', 'host', 'content_type', 'text_digest']);
const isPlaced = (key: keyof SourceEntry, source: SourceEntry) =>
  key === 'key_origin'
    ? source.key_publisher !== undefined
    : (PLACED.has(key) || (OF_SITE.has(key) && source.host !== undefined)) && Boolean(source[key]);
const LABELS = new Map<keyof SourceEntry, string>([
  ['requested_url', 'redirected from'],
  ['a2a_version', 'asked as A2A'],
  ['committed_by', 'its digest is fixed by'],
  ['same_key_as', 'signed by the same key as'],
]);

const text = (value: string | undefined) => value && escapeInvisible(value);

/** A source's row in the table, with every member that it has. */
export function sourceDetails(source: SourceEntry, original: Json | undefined, doc: AgentDoc) {
  const [kind, { proves }] = [sourceInWords(source), kindInWords(source.kind)];
  const { whose } = signatureInWords(source, doc);
  const time = source.fetched_at ?? source.at;
  const listed = (label: string, pointers: string[] = []) =>
    pointers.length > 0 ? [`${label}: ${pointers.join(', ')}`] : [];
  return {
    id: escapeInvisible(source.id) || '(no id)',
    kind: escapeInvisible(kind),
    proves: source.published_by
      ? "The assembler's own list of a protocol's operations. It describes the protocol, not this agent."
      : proves,
    url: text(source.url),
    what: text(source.what),
    time: text(time && timeInWords(time)),
    digest: text(source.digest),
    key: text(source.key),
    whose: whose && `${whose}${source.key_source ? `, at ${text(source.key_origin) ?? ''}` : ''}`,
    why: text(source.why),
    warnings: [
      ...(source.not_used ? [`Not used. ${source.not_used}`] : []),
      ...(source.host && source.host !== 'own-site'
        ? ["It is outside the agent's own site, and may be about something else."]
        : []),
      ...listed('Outside the signature', source.uncovered),
      ...listed('Not copied, since they may be credentials or bindings', source.withheld),
      ...(source.disagreements ?? []).map((sentence) => `Disagreement: ${sentence}`),
    ].map(escapeInvisible),
    others: (Object.entries(asObject(original)) as [keyof SourceEntry, Json | undefined][])
      .flatMap(([key, value]) =>
        value === undefined || isPlaced(key, source)
          ? []
          : [escapeInvisible(`${LABELS.get(key) ?? inWords(key)} ${valueInWords(value)}`)],
      )
      .join(' · '),
  };
}
