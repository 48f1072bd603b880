// From a registration file or a directory's record to the card that it points at. Only one such step is taken.
import { publicAddress, withoutTracking } from '../addresses/query.ts';
import { isCardFile, WELL_KNOWN } from '../addresses/typed-address.ts';
import { namesJsonFile, webUrl } from '../addresses/web-address.ts';
import { CARD } from '../document/evidence.ts';
import type { Unread } from '../document/schema/agentdoc.ts';
import { unreadOf } from './context.ts';
import type { Hit, LookContext } from './look.ts';
import { endpointsIn, isConclusive, search, type Searched, tellingMiss } from './search.ts';

interface Followed {
  card?: Hit;
  /** The card that the record names, if that could not be read. */
  unread: Unread[];
  misses: Searched['misses'];
}

/** A card may name its own address. In a well-known folder, one with an endpoint may name a copy, and is still the card. */
export function isRecord(hit: Hit): boolean {
  const { cardAddress, url, asked } = hit;
  const address = cardAddress ? URL.parse(cardAddress, url.href) : null;
  if (!address || [url, asked].some((own) => publicAddress(own) === publicAddress(address))) return false;
  const hasEndpoint = endpointsIn(hit).some((one) => one.a2a && !namesJsonFile(one.address.value));
  return !(hasEndpoint && isCardFile(asked) && asked.pathname.includes(WELL_KNOWN));
}

const cardIn = ({ hit, isFallback }: Searched) =>
  hit?.is.kind === 'card' && !isFallback && isConclusive(hit) ? hit : undefined;

async function followAddress(context: LookContext, { cardAddress = '', url }: Hit): Promise<Followed> {
  const address = webUrl(URL.parse(cardAddress, url.href)?.href);
  if (!address) return { unread: [unreadOf(CARD, cardAddress, 'It is not a web address.')], misses: [] };
  const searched = await search(context, withoutTracking(Object.assign(address, { hash: '' })));
  const [card, [, miss] = []] = [cardIn(searched), tellingMiss(searched.misses)];
  // An endpoint need not have a card, so only a file that is named, or one behind a login, is missed.
  const isLost = !card && miss && (namesJsonFile(address) || miss.cause === 'gated');
  return { card, unread: isLost ? [unreadOf(CARD, cardAddress, miss.why)] : [], misses: searched.misses };
}

export async function followRecord(context: LookContext, record: Hit, typed: URL): Promise<Followed> {
  if (!isRecord(record)) return { unread: [], misses: [] };
  const followed = await followAddress(context, record);
  if (followed.card || isConclusive(record)) return followed;
  // An endpoint's greeting may give a wrong address for a card that stands in its usual place.
  const card = cardIn(await search(context, typed));
  return card ? { card, unread: [], misses: [] } : followed;
}
