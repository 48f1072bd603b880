import { digestMatches } from '../../crypto/canonical.ts';
import { verifyTerms } from '../../crypto/tagged-signature.ts';
import { isUsed, KINDS, type Source } from '../../document/evidence.ts';
import { valueAt } from '../../json/pointer.ts';
import { asObject, asText } from '../../json/values.ts';
import { isMiss } from '../../net/retrieve.ts';
import {
  type Findings,
  follow,
  type GatherContext,
  numbered,
  setAside,
  sourceOf,
  tooManyLinks,
  unreadOf,
} from '../../pipeline/context.ts';
import { ASSEMBLY_LIMIT } from '../../runtime/limits.ts';
import { recognise } from '../recognise.ts';
import type { TermsLink } from './claims.ts';

function objection({ verdict, value }: Source, descriptor: Source | undefined, now: Date): string | undefined {
  if (verdict.state === 'unsigned') return 'The provider has not signed them.';
  if (verdict.state !== 'verified')
    return `The provider's signature ${verdict.state === 'failed' ? 'fails' : 'could not be checked'}. ${verdict.why}`;
  const provider = valueAt(value, '/parties/provider/agent');
  if (descriptor?.verdict.state === 'verified' && provider !== descriptor.verdict.key) {
    return "They are another agent's: the provider that they name is not the subject of this agent's Descriptor.";
  }
  const [startsAt, endsAt] = [asText(asObject(value).starts_at), asText(asObject(value).ends_at)];
  if (startsAt && new Date(startsAt) > now) return `They do not start until ${startsAt}.`;
  return endsAt && new Date(endsAt) < now ? `They ended at ${endsAt}.` : undefined;
}

/** `from` is the source that gives the link. A card must commit to its terms by digest; a Descriptor only points. */
export async function followTerms(
  context: GatherContext,
  id: string,
  { url: link, digest, offerings }: TermsLink,
  from: 'card' | 'descriptor',
  descriptor: Promise<Source | undefined>,
): Promise<Findings> {
  const unread = (why: string) => ({ unread: [unreadOf(KINDS.terms, link, why)] });
  if (!link) return unread(`The ${from} names terms and gives no usable address for them.`);
  const result = await follow(context, 'Terms', link);
  if (isMiss(result)) return unread(result.why);
  const { value } = result.parsed;
  if (recognise(value).kind !== 'terms') return unread('It is not an Agent SoW standing proposal.');

  // Terms between two parties are theirs, so nothing of them is kept.
  const { offered_to, client } = asObject(valueAt(value, '/parties'));
  if ([offered_to, client].some(Boolean))
    return unread('They are offered to one named party, not to the public, so their contents are not kept.');

  const isCommitted = digest !== undefined && digestMatches(digest, result.bytes, value);
  const tie = isCommitted ? { committed_by: from } : { linked_by: from };
  const source = {
    ...sourceOf(id, KINDS.terms, result, { link, verdict: verifyTerms(result.parsed), ...tie }),
    offerings,
  };
  const uncommitted = digest
    ? 'They are not the terms that the card commits to: their digest differs.'
    : 'The card gives no digest, so it does not commit to them.';
  const why = from === 'card' && !isCommitted ? uncommitted : objection(source, await descriptor, context.now());
  return why ? setAside(source, link, why) : { sources: [source] };
}

export const followCardTerms = (
  context: GatherContext,
  links: TermsLink[],
  descriptor: Promise<Source | undefined>,
) => [
  ...links
    .slice(0, ASSEMBLY_LIMIT.requests)
    .map((link, index) => followTerms(context, numbered('terms', index), link, 'card', descriptor)),
  tooManyLinks(KINDS.terms, links.length - ASSEMBLY_LIMIT.requests),
];

/** A Descriptor may point at the card's own terms by another address. They are still one proposal. */
export function withoutRepeatedTerms(found: Required<Findings>): Findings {
  const committed = new Set(
    found.sources.filter((source) => isUsed(source) && source.entry.committed_by).map(({ entry }) => entry.digest),
  );
  const isRepeat = ({ entry }: Source) =>
    entry.kind === KINDS.terms && entry.linked_by === 'descriptor' && committed.has(entry.digest);
  return { ...found, sources: found.sources.filter((source) => !isRepeat(source)) };
}
