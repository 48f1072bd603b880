// Only a Descriptor that stands beside the card, or that the card commits to, is this agent's.
import { faultInDataUse } from '../dialects/data-use.ts';
import { committedDescriptor } from '../dialects/descriptor.ts';
import { recognise } from '../dialects/recognise.ts';
import { samplesIn } from '../dialects/samples.ts';
import { Cursor } from '../model/claim.ts';
import type { SourceEntry } from '../model/document.ts';
import { KINDS, type Source } from '../model/evidence.ts';
import { asObject, asText } from '../model/json.ts';
import { digestMatches } from '../signatures/canonical.ts';
import { verifyDescriptor } from '../signatures/family.ts';
import { type Discovery, type Hit, isCardFile } from './discover.ts';
import { type Errand, type Findings, follow, setAside, sourceOf, unreadOf } from './errand.ts';
import { isMiss, isSilence, type Retrieved } from './retrieve.ts';
import { beside, FILES, withoutQuery } from './typed-address.ts';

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

export async function findDescriptor(errand: Errand, card: Cursor, discovery?: Discovery): Promise<Findings> {
  const unread = (url: string, why: string) => ({ unread: [unreadOf(KINDS.descriptor, url, why)] });
  const committed = committedDescriptor(card);
  if (committed) {
    const { url: link, digest } = committed;
    const result = await follow(errand, 'Descriptor', link);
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
export const followReferences = (errand: Errand, descriptor: Source): Promise<Findings>[] =>
  REFERENCES.map(async ({ member, id, kind, what, fault }) => {
    const reference = Cursor.over(descriptor).get(member);
    const link = (reference.text() ?? reference.get('url').text())?.value;
    if (!reference.exists) return {};
    if (!link) return { unread: [unreadOf(kind, undefined, `The Descriptor's ${member} is not an address.`)] };
    const result = await follow(errand, what, link);
    if (isMiss(result)) return { unread: [unreadOf(kind, link, result.why)] };
    const source = sourceOf(id, kind, result, { link, linked_by: descriptor.id });
    const why = fault(Cursor.over(source));
    return why ? { unread: [unreadOf(kind, link, why)] } : { sources: [source] };
  });
