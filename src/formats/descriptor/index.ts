// Only a Descriptor that stands beside the card, or that the card commits to, is this agent's.
import { beside, FILES, withoutQuery } from '../../addresses/typed-address.ts';
import { digestMatches } from '../../crypto/canonical.ts';
import { verifyDescriptor } from '../../crypto/tagged-signature.ts';
import { Cursor } from '../../document/claim.ts';
import { KINDS, type Source } from '../../document/evidence.ts';
import type { SourceEntry } from '../../document/schema/agentdoc.ts';
import { asObject, asText } from '../../json/values.ts';
import { isMiss, isSilence, type Retrieved } from '../../net/retrieve.ts';
import { type Findings, follow, type GatherContext, setAside, sourceOf, unreadOf } from '../../pipeline/context.ts';
import { type Discovery, type Hit, isCardFile } from '../../pipeline/discover.ts';
import { faultInDataUse } from '../data-use/index.ts';
import { recognise } from '../recognise.ts';
import { samplesIn } from '../work-samples/index.ts';
import { committedDescriptor } from './claims.ts';

export function descriptorSource(retrieved: Retrieved, more: Partial<SourceEntry> & { link?: string } = {}): Source {
  const agent_version = asText(asObject(retrieved.parsed.value).agent_version);
  return sourceOf('descriptor', KINDS.descriptor, retrieved, {
    agent_version,
    verdict: verifyDescriptor(retrieved.parsed),
    ...more,
  });
}

function accept(source: Source, url: string): Findings {
  return source.verdict.state === 'failed'
    ? setAside(source, url, `Its signature fails. ${source.verdict.why}`)
    : { sources: [source] };
}

/** Where the card's file stands. A host may also redirect its own well-known path to any other of its paths. */
function placeOfCard({ url, asked }: Hit): URL | undefined {
  if (isCardFile(url)) return url;
  const isHostsOwn = asked.origin === url.origin && isCardFile(asked) && /^\/\.well-known\/[^/]+$/.test(asked.pathname);
  return isHostsOwn ? asked : undefined;
}

export async function findDescriptor(context: GatherContext, card: Cursor, discovery?: Discovery): Promise<Findings> {
  const unread = (url: string, why: string) => ({ unread: [unreadOf(KINDS.descriptor, url, why)] });
  const committed = committedDescriptor(card);
  if (committed) {
    const { url: link, digest } = committed;
    const result = await follow(context, 'Descriptor', link);
    if (isMiss(result)) return unread(link, result.why);
    if (recognise(result.parsed.value).kind !== 'descriptor') return unread(link, 'It is not a Descriptor.');
    if (digestMatches(digest, result.bytes, result.parsed.value))
      return accept(descriptorSource(result, { link, committed_by: 'card' }), link);
    return setAside(
      descriptorSource(result, { link }),
      link,
      'It is not the Descriptor that the card commits to: its digest differs.',
    );
  }

  const place = discovery && placeOfCard(discovery.hit);
  if (!place) return {};
  const url = beside(place, FILES.descriptor);
  const result = await discovery.look(url);
  if (isMiss(result)) return isSilence(result) ? {} : unread(withoutQuery(url), result.why);
  if (result.is.kind !== 'descriptor') return {};
  if (result.url.origin !== url.origin)
    return unread(withoutQuery(url), `It redirects to ${result.url.host}, so it does not stand beside the card.`);
  return accept(descriptorSource(result), withoutQuery(url));
}

const REFERENCES = [
  { member: 'handling_ref', id: 'data-use', kind: KINDS.dataUse, what: 'Data-use declaration', fault: faultInDataUse },
  {
    member: 'samples_ref',
    id: 'samples',
    kind: KINDS.samples,
    what: 'Samples',
    fault: (root: Cursor) => (samplesIn(root).length > 0 ? undefined : 'It lists no sample of an offering.'),
  },
];

/** What a Descriptor keeps elsewhere. Its signature covers each pointer, and not what the pointer leads to. */
export const followReferences = (context: GatherContext, descriptor: Source): Promise<Findings>[] =>
  REFERENCES.map(async ({ member, id, kind, what, fault }) => {
    const reference = Cursor.over(descriptor).get(member);
    const link = (reference.text() ?? reference.get('url').text())?.value;
    if (!reference.exists) return {};
    if (!link) return { unread: [unreadOf(kind, undefined, `The Descriptor's ${member} is not an address.`)] };
    const result = await follow(context, what, link);
    if (isMiss(result)) return { unread: [unreadOf(kind, link, result.why)] };
    const source = sourceOf(id, kind, result, { link, linked_by: descriptor.id });
    const why = fault(Cursor.over(source));
    return why ? { unread: [unreadOf(kind, link, why)] } : { sources: [source] };
  });
