// Is it signed? It counts as signed when a key that the card's own site publishes verifies it, every endpoint included.
import { CARD } from '../document/evidence.ts';
import { hasNote } from '../document/schema/agentdoc.ts';
import { signatureInWords } from '../document/source-words.ts';
import { type Checked, checkedRules, type Found, type Reader, type Topic } from './topic.ts';

function read({ doc }: Reader): Found<Checked> {
  const index = Math.max(
    0,
    doc.sources.findIndex(({ kind }) => kind === CARD),
  );
  const source = doc.sources[index];
  if (!source) return { values: [] };
  const { signature, key_publisher, uncovered = [], why, kind } = source;
  const { word, whose, gap } = signatureInWords(source, doc);
  const at = `/sources/${index}`;
  const others = doc.sources
    .filter((other) => other !== source && other.signature === 'verified' && !other.not_used)
    .map(({ id }) => id);
  if (signature === 'failed') return { values: [{ at, text: word, detail: why, result: 'not_met', tone: 'bad' }] };
  if (signature === 'unsigned') {
    const detail =
      others.length > 0
        ? `Only these sources are signed: ${others.slice(0, 6).join(', ')}.`
        : 'Nothing that it publishes is signed.';
    return { values: [{ at, text: word, detail, result: 'not_met', tone: 'plain' }] };
  }
  if (signature !== 'verified')
    return { values: [{ at, text: word, detail: why, result: 'unknown', tone: signature ? 'warn' : 'plain' }] };
  const hasEndpoint = doc.sections.access?.address !== undefined;
  const isSigned = kind === CARD && key_publisher === 'own-site' && hasEndpoint && !hasNote(doc, 'endpoint-unsigned');
  const detail = [
    whose && `Signed ${whose}.`,
    gap && `${gap}.`,
    !hasEndpoint && 'It states no endpoint for the signature to cover.',
  ];
  const text = uncovered.length > 0 ? 'Verified in part' : word;
  const tone = isSigned && uncovered.length === 0 ? 'good' : 'warn';
  return {
    values: [{ at, text, detail: detail.filter(Boolean).join(' '), result: isSigned ? 'met' : 'not_met', tone }],
  };
}

export const signed: Topic<Checked> = {
  name: 'signed',
  column: 'signature',
  question: 'Is it signed?',
  label: 'Card signature',
  changes: /^signature\.card$/,
  read,
  ...checkedRules('Signed by its own site'),
  isWorse: ([before], [after]) =>
    (before?.result === 'met' && after?.result === 'not_met') || (before?.tone !== 'bad' && after?.tone === 'bad'),
};
