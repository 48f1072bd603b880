// Sources in plain words, for a document of any revision.
import { asList, asText, type Json, type JsonObject, objectsIn } from '../json/values.ts';
import { counted } from '../words/text.ts';
import { KINDS } from './evidence.ts';

const KIND_WORDS = new Map<unknown, [name: string, proves: string]>([
  [
    KINDS.card,
    [
      'Agent card',
      "The operator's own description. A signature makes it attributable, not true, and nobody can be held to it.",
    ],
  ],
  [
    KINDS.descriptor,
    [
      'Descriptor',
      "The operator's fuller account of the agent. It is their word, not a contract, and it names no site.",
    ],
  ],
  [
    KINDS.terms,
    [
      'Standing offer',
      'A signed offer can be held against its provider once you take it up. It fixes the form of the work, not its quality.',
    ],
  ],
  [KINDS.interface, ['Interface definition', 'It describes the exchanges, not this agent.']],
  [KINDS.observation, ['Observation', 'Something that the assembler did. It shows that moment, and no other.']],
  [KINDS.evaluation, ['Evaluation record', "One evaluator's findings, case by case. Anyone can sign one."]],
  [KINDS.report, ['Reputation report', "A bureau's word as of one moment. It is carried here, not audited."]],
  [
    KINDS.dataUse,
    ['Data-use declaration', "The operator's word on how data is used. It is unsigned, and can change without notice."],
  ],
  [KINDS.samples, ['Samples', 'Past work, as its publisher states it. Nothing here traces it to this agent.']],
  [KINDS.keys, ['Public keys', 'Whoever controls this address published these keys. That is all it shows.']],
  [
    KINDS.domainProof,
    ['Domain proof', "Whoever controls this domain published this. It says nothing of the agent's work."],
  ],
  ['plugin-package', ['Package', 'The files that an agent is installed from. It says nothing of any running agent.']],
]);

export const kindInWords = (kind: Json | undefined): [name: string, proves?: string] =>
  KIND_WORDS.get(kind) ?? [asText(kind) ?? 'Source'];

const STATE_WORDS = new Map<unknown, string>([
  ['verified', 'Verified'],
  ['failed', 'Does not match'],
  ['not_checked', 'Not checked'],
  ['unsigned', 'Unsigned'],
]);

export const signatureWord = (state: Json | undefined): string => STATE_WORDS.get(state) ?? asText(state) ?? 'Not said';

const PUBLISHERS = new Map<unknown, string>([
  ['own-site', "with its own site's key"],
  ['other-host', "with another host's key"],
  ['document', 'with a key that only the file itself carries'],
]);

export function signatureInWords(
  { id, signature, key_publisher, uncovered, same_key_as }: JsonObject,
  doc: JsonObject,
): { word: string; whose?: string; gap?: string } {
  const parts = asList(uncovered).length;
  const isEndpointBare = id === 'card' && objectsIn(doc.notes).some(({ code }) => code === 'endpoint-unsigned');
  const gap = isEndpointBare
    ? 'Its endpoint is not signed'
    : parts > 0
      ? `${counted(parts, 'part is', 'parts are')} not signed`
      : undefined;
  return {
    word: signatureWord(signature),
    whose: same_key_as === 'card' ? 'with the key that signed the card' : PUBLISHERS.get(key_publisher),
    gap,
  };
}

/** The source that says who the agent is. */
export const mainSource = (doc: JsonObject): JsonObject | undefined =>
  [KINDS.card, KINDS.descriptor]
    .map((kind) => objectsIn(doc.sources).find((source) => source.kind === kind))
    .find(Boolean);

/** What a reader should know before leaning on a fact from this source, where there is no room for the whole note. */
export function cautionFor(doc: JsonObject, sourceId: string | undefined, section: string): string | undefined {
  const kind = objectsIn(doc.sources).find(({ id }) => id === sourceId)?.kind;
  const notes = objectsIn(doc.notes);
  const has = (wanted: string) => notes.some(({ code }) => code === wanted);
  const isOfFamily = kind === KINDS.terms || kind === KINDS.descriptor;
  const cautions = [
    ((isOfFamily && has('descriptor-key-unproven')) || (kind === KINDS.terms && has('terms-not-tied'))) &&
      'its signer is not tied to this agent',
    kind === KINDS.terms && section === 'handling' && has('terms-partial') && 'it may not hold for every offering',
  ];
  return cautions.filter(Boolean).join('; ') || undefined;
}
