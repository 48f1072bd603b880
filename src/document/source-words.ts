// A source's signature in plain words.
import { counted } from '../words/text.ts';
import { type AgentDoc, hasNote, type SourceEntry } from './schema/agentdoc.ts';

const STATE_WORDS = {
  verified: 'Verified',
  failed: 'Does not match',
  not_checked: 'Not checked',
  unsigned: 'Unsigned',
};

export const signatureWord = (state: SourceEntry['signature']): string => (state ? STATE_WORDS[state] : 'Not said');

const PUBLISHERS = {
  'own-site': "with its own site's key",
  'other-host': "with another host's key",
  document: 'with a key that only the file itself carries',
  vouched: 'with a key in the card, which its domain vouches for',
};

export function signatureInWords(
  { id, signature, key_publisher, uncovered = [], same_key_as }: SourceEntry,
  doc: AgentDoc,
): { word: string; whose?: string; gap?: string } {
  const publisher = id === 'card' && hasNote(doc, 'key-vouched-for') ? 'vouched' : key_publisher;
  const parts = uncovered.length;
  const isEndpointBare = id === 'card' && hasNote(doc, 'endpoint-unsigned');
  const gap = isEndpointBare
    ? 'Its endpoint is not signed'
    : parts > 0
      ? `${counted(parts, 'part is', 'parts are')} not signed`
      : undefined;
  return {
    word: signatureWord(signature),
    whose: same_key_as === 'card' ? 'with the key that signed the card' : publisher && PUBLISHERS[publisher],
    gap,
  };
}
