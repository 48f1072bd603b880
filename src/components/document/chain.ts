// What vouches for what, as a tree. A link with a gap is one that nothing signed holds together.
import { webUrl } from '../../addresses/web-address.ts';
import { KEY_SET, OBSERVATION } from '../../document/evidence.ts';
import { type AgentDoc, hasNote, type SourceEntry } from '../../document/schema/agentdoc.ts';
import { sourceKindOf } from '../../formats/index.ts';
import { mainSource } from '../../formats/labels.ts';
import { escapeInvisible } from '../../words/invisible.ts';
import { clipped } from '../../words/text.ts';

export interface ChainLink {
  name: string;
  /** How its parent leads to it. */
  how?: string;
  /** What is missing there. */
  gap?: string;
  parent?: number;
  depth: number;
}

const MOST_LINKS = 14;
const shortKey = (key: string) => `key ${key.slice(0, 8)}…`;

function signerOf({ signature, same_key_as, key }: SourceEntry): string {
  if (signature !== 'verified')
    return signature === 'failed' ? 'signature fails' : signature === 'not_checked' ? 'not checked' : 'unsigned';
  return same_key_as ? "signed by the card's key" : key ? `signed by ${shortKey(key)}` : 'signed';
}

function relationOf(source: SourceEntry, isUnproven: boolean): Pick<ChainLink, 'how' | 'gap'> {
  if (source.not_used) return { how: 'points at', gap: 'set aside, states nothing' };
  if (source.committed_by) return { how: 'commits by digest to' };
  const kind = sourceKindOf(source.kind);
  if (kind?.relation) return { how: kind.relation };
  if (kind?.standsAlone)
    return { how: 'stands beside', gap: isUnproven || !source.same_key_as ? 'no key ties it here' : undefined };
  return source.linked_by ? { how: 'points at', gap: 'no digest' } : { how: 'is listed with', gap: 'no link recorded' };
}

export function chainOf(doc: AgentDoc): ChainLink[] {
  const main = mainSource(doc);
  const others = doc.sources.filter(
    // Nothing vouches for a site's pages and files or for a server's answers, so they would only add a gap each.
    (source) =>
      source !== main &&
      !source.published_by &&
      !sourceKindOf(source.kind)?.site &&
      !sourceKindOf(source.kind)?.isProbeAnswer &&
      source.kind !== OBSERVATION &&
      source.kind !== KEY_SET,
  );
  if (!main || (others.length === 0 && !main.key_source)) return [];
  const links: ChainLink[] = [];
  const add = (link: Omit<ChainLink, 'depth'>) =>
    links.push({
      ...link,
      name: clipped(escapeInvisible(link.name), 40),
      depth: link.parent === undefined ? 0 : (links[link.parent]?.depth ?? 0) + 1,
    }) - 1;

  let parent = add({ name: webUrl(main.url)?.host ?? 'Whoever supplied it' });
  const isUnproven = hasNote(doc, 'descriptor-key-unproven');
  const name = main.id || 'card';
  if (main.signature === 'verified' && main.key) {
    const tie = main.key_publisher === 'own-site' ? 'publishes' : hasNote(doc, 'key-vouched-for') && 'vouches for';
    const elsewhere =
      main.key_publisher === 'other-host'
        ? `only ${clipped(webUrl(main.key_origin)?.host ?? 'another host', 22)} does`
        : 'only the file carries it';
    parent = add({
      parent,
      name: shortKey(main.key),
      ...(tie ? { how: tie } : { how: 'does not publish', gap: elsewhere }),
    });
    parent = add({
      parent,
      name,
      how: 'signs',
      gap: main.uncovered?.length ? 'only in part' : undefined,
    });
  } else {
    parent = add({
      parent,
      name: `${name}, ${signerOf(main)}`,
      how: 'serves',
      gap: main.signature === 'verified' ? undefined : 'no key vouches for it',
    });
  }

  const holderOf = (source: SourceEntry) =>
    others.find(({ id }) => id !== source.id && id === (source.committed_by ?? source.linked_by));
  function branch(source: SourceEntry, from: number): void {
    if (links.length >= MOST_LINKS) return;
    const label = `${source.id || 'source'}${sourceKindOf(source.kind)?.relation ? '' : `, ${signerOf(source)}`}`;
    const index = add({ parent: from, name: label, ...relationOf(source, isUnproven) });
    if (from === parent)
      for (const child of others.slice(0, 64).filter((other) => holderOf(other) === source)) branch(child, index);
  }
  for (const source of others.slice(0, 64).filter((other) => !holderOf(other))) branch(source, parent);
  return links;
}
