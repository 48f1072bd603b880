// What vouches for what, as a tree. A link with a gap is one that nothing signed holds together.
import { webUrl } from '../../addresses/web-address.ts';
import { KINDS } from '../../document/evidence.ts';
import { mainSource } from '../../document/source-words.ts';
import { asText, type Json, type JsonObject, objectsIn } from '../../json/values.ts';
import { escapeInvisible } from '../../words/invisible.ts';
import { clipped } from '../../words/text.ts';

export interface Link {
  name: string;
  /** How its parent leads to it. */
  how?: string;
  /** What is missing there. */
  gap?: string;
  parent?: number;
  depth: number;
}

const MOST_LINKS = 14;
const shortKey = (key: Json | undefined) => `key ${(asText(key) ?? '').slice(0, 8)}…`;

function signerOf({ signature, same_key_as, key }: JsonObject): string {
  if (signature !== 'verified')
    return signature === 'failed' ? 'signature fails' : signature === 'not_checked' ? 'not checked' : 'unsigned';
  return same_key_as ? "signed by the card's key" : key ? `signed by ${shortKey(key)}` : 'signed';
}

function relationOf(source: JsonObject, isUnproven: boolean): Pick<Link, 'how' | 'gap'> {
  if (source.not_used) return { how: 'points at', gap: 'set aside, states nothing' };
  if (source.committed_by) return { how: 'commits by digest to' };
  if (source.kind === KINDS.domainProof) return { how: 'names the domain that publishes' };
  if (source.kind === KINDS.descriptor)
    return { how: 'stands beside', gap: isUnproven || !source.same_key_as ? 'no key ties it here' : undefined };
  return source.linked_by ? { how: 'points at', gap: 'no digest' } : { how: 'is listed with', gap: 'no link recorded' };
}

export function chainOf(doc: JsonObject): Link[] {
  const main = mainSource(doc);
  const others = objectsIn(doc.sources).filter(
    (source) =>
      source !== main && !source.published_by && source.kind !== KINDS.observation && source.kind !== KINDS.keys,
  );
  if (!main || (others.length === 0 && !main.key_source)) return [];
  const links: Link[] = [];
  const add = (link: Omit<Link, 'depth'>) =>
    links.push({
      ...link,
      name: clipped(escapeInvisible(link.name), 40),
      depth: link.parent === undefined ? 0 : (links[link.parent]?.depth ?? 0) + 1,
    }) - 1;

  let parent = add({ name: webUrl(main.url)?.host ?? 'Whoever supplied it' });
  const isUnproven = objectsIn(doc.notes).some(({ code }) => code === 'descriptor-key-unproven');
  const name = asText(main.id) ?? 'card';
  if (main.signature === 'verified' && main.key) {
    const elsewhere =
      main.key_publisher === 'other-host'
        ? `only ${clipped(webUrl(main.key_origin)?.host ?? 'another host', 22)} does`
        : 'only the file carries it';
    parent = add({
      parent,
      name: shortKey(main.key),
      ...(main.key_publisher === 'own-site' ? { how: 'publishes' } : { how: 'does not publish', gap: elsewhere }),
    });
    parent = add({
      parent,
      name,
      how: 'signs',
      gap: Array.isArray(main.uncovered) && main.uncovered.length > 0 ? 'only in part' : undefined,
    });
  } else {
    parent = add({
      parent,
      name: `${name}, ${signerOf(main)}`,
      how: 'serves',
      gap: main.signature === 'verified' ? undefined : 'no key vouches for it',
    });
  }

  const holderOf = (source: JsonObject) =>
    others.find(({ id }) => id !== undefined && id !== source.id && id === (source.committed_by ?? source.linked_by));
  function branch(source: JsonObject, from: number): void {
    if (links.length >= MOST_LINKS) return;
    const label = `${asText(source.id) ?? 'source'}${source.kind === KINDS.domainProof ? '' : `, ${signerOf(source)}`}`;
    const index = add({ parent: from, name: label, ...relationOf(source, isUnproven) });
    if (from === parent)
      for (const child of others.slice(0, 64).filter((other) => holderOf(other) === source)) branch(child, index);
  }
  for (const source of others.slice(0, 64).filter((other) => !holderOf(other))) branch(source, parent);
  return links;
}
