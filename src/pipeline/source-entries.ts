import type { KeyPlace, Verdict } from '../crypto/verdict.ts';
import { type Evidence, KINDS, type Observation, type Source } from '../document/evidence.ts';
import type { SourceEntry } from '../document/schema/agentdoc.ts';

function publisherOf(place: KeyPlace | undefined): SourceEntry['key_publisher'] {
  if (!place) return 'document';
  return place.ownSite ? 'own-site' : 'other-host';
}

function signatureMembers(verdict: Verdict): Partial<SourceEntry> {
  if (verdict.state === 'unsigned') return { signature: verdict.state };
  if (verdict.state !== 'verified') return { signature: verdict.state, why: verdict.why };
  const { state, key, keyPlace, form, uncovered } = verdict;
  return {
    signature: state,
    key,
    key_origin: keyPlace?.url ?? 'the document itself',
    key_publisher: publisherOf(keyPlace),
    key_source: keyPlace?.sourceId,
    payload_form: form,
    uncovered,
  };
}

export const sourceEntry = (source: Source, more: Partial<SourceEntry>): SourceEntry => ({
  id: source.id,
  ...source.entry,
  ...signatureMembers(source.verdict),
  ...more,
});

export function observationEntries({ probes, domainProofs }: Evidence): SourceEntry[] {
  const lookups = domainProofs.flatMap(({ witness }): Observation[] => ('what' in witness ? [witness] : []));
  return [...probes.map(({ observation }) => observation), ...lookups].map(({ id, at, what }) => ({
    id,
    kind: KINDS.observation,
    at,
    what,
  }));
}
