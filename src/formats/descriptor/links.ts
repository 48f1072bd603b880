// Only a Descriptor that stands beside the card, or that the card commits to, is this agent's.
import { webUrl } from '../../addresses/web-address.ts';
import type { Cursor } from '../../document/claim.ts';
import type { Link, Source } from '../../document/evidence.ts';
import { asText } from '../../json/values.ts';
import { paramsOf } from '../a2a/extensions.ts';
import type { LinkContext } from '../format.ts';

export const DESCRIPTOR_FILE = 'agent-descriptor.json';
export const BRIDGE_EXTENSION = 'mesh://extensions/agent-messaging-over-a2a/v1';

export function descriptorLinks(card: Cursor, { cardFolder }: LinkContext): Link[] {
  const name = 'descriptor';
  const committed = paramsOf(card, BRIDGE_EXTENSION)[0]?.get('descriptor');
  const url = committed?.get('url').text()?.value;
  if (committed && url) return [{ name, url, digest: asText(committed.get('digest').value) ?? '' }];
  return cardFolder
    ? [{ name, url: new URL(DESCRIPTOR_FILE, cardFolder).href, isGuess: true, isBesideCard: true }]
    : [];
}

export function whyNotBesideCard({ entry, via }: Source): string | undefined {
  const [asked, served] = [webUrl(via?.link.url), webUrl(entry.url)];
  if (!via?.link.isGuess || asked?.origin === served?.origin) return undefined;
  return `It redirects to ${served?.host ?? ''}, so it does not stand beside the card.`;
}

/** A Descriptor's pointer to something that it keeps elsewhere. Its signature covers the pointer, and not the target. */
export const referenceIn =
  (member: string, name: string) =>
  (descriptor: Cursor): Link[] => {
    const pointer = descriptor.get(member);
    return pointer.exists ? [{ name, url: (pointer.text() ?? pointer.get('url').text())?.value }] : [];
  };
