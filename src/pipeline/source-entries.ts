import type { KeyPlace, Verdict } from '../crypto/verdict.ts';
import {
  CARD,
  type Evidence,
  isObservation,
  KEY_SET,
  OBSERVATION,
  shareKey,
  type Source,
} from '../document/evidence.ts';
import type { SourceEntry } from '../document/schema/agentdoc.ts';

function publisherOf(place: KeyPlace | undefined): SourceEntry['key_publisher'] {
  if (!place) return 'document';
  return place.ownSite ? 'own-site' : 'other-host';
}

function signatureMembers(verdict: Verdict, { sources }: Evidence): Partial<SourceEntry> {
  if (verdict.state === 'unsigned') return { signature: verdict.state };
  if (verdict.state !== 'verified') return { signature: verdict.state, why: verdict.why };
  const { state, key, keyPlace, form, uncovered } = verdict;
  return {
    signature: state,
    key,
    key_origin: keyPlace?.url ?? 'the document itself',
    key_publisher: publisherOf(keyPlace),
    key_source: keyPlace && sources.find(({ entry }) => entry.kind === KEY_SET && entry.url === keyPlace.url)?.id,
    payload_form: form,
    uncovered,
  };
}

function relations(source: Source, { sources: [main] }: Evidence): Partial<SourceEntry> {
  const { via, entry, isCommitted } = source;
  const same_key_as =
    main && main !== source && main.entry.kind === CARD && shareKey(main, source) ? main.id : undefined;
  if (via?.link.bytes) return { published_by: 'the assembler' };
  if (!via || via.link.isGuess || entry.linked_by || entry.kind === KEY_SET) return { same_key_as };
  return { [isCommitted ? 'committed_by' : 'linked_by']: via.from.id, same_key_as };
}

export const sourceEntry = (source: Source, evidence: Evidence, more: Partial<SourceEntry>): SourceEntry => ({
  id: source.id,
  ...source.entry,
  ...relations(source, evidence),
  ...signatureMembers(source.verdict, evidence),
  ...more,
});

export function observationEntries({ probes, links }: Evidence): SourceEntry[] {
  const lookups = links.flatMap(({ found }) => (found && isObservation(found) ? [found] : []));
  return [...probes.map(({ observation }) => observation), ...lookups].map(({ id, records, ...seen }) => ({
    id,
    kind: OBSERVATION,
    ...seen,
  }));
}
