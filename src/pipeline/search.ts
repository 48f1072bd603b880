// Asks the places where an address's card may be, and decides which answer is that agent's.
import { fileOf, FILES, isCardFile, WELL_KNOWN } from '../addresses/typed-address.ts';
import { namesJsonFile } from '../addresses/web-address.ts';
import { cursorOver } from '../document/claim.ts';
import { endpointsOf } from '../formats/a2a/endpoints.ts';
import { isMiss, type Miss } from '../net/retrieve.ts';
import { askFor, type Hit, isStandIn, lookAt, type LookContext } from './look.ts';
import { companionsOf, isSameEndpoint, type Place, placesFor } from './places.ts';

export interface Searched {
  /** What else was found on the way, such as the card of another agent on the same host. */
  passedOver?: Hit[];
  hit?: Hit;
  isFallback: boolean;
  misses: [Place, Miss][];
}

export const endpointsIn = ({ is, parsed }: Hit) =>
  is.kind === 'card' ? endpointsOf(cursorOver(parsed.value, is.root)) : [];

const namesEndpoint = (hit: Hit, typed: URL) =>
  endpointsIn(hit).some(({ address: { value }, tenant }) =>
    [value, ...(tenant ? [`${value}/${tenant.value}`] : [])].some((given) => isSameEndpoint(given, hit.url, typed)),
  );

/** A card that is not there without the id from the typed endpoint is that endpoint's, whatever it calls itself. */
const isChosenByQuery = ({ is, asked }: Hit, misses: Searched['misses']) =>
  is.kind === 'card' && misses.some(([{ url }, { cause }]) => url.pathname === asked.pathname && cause === 'absent');

/** A JSON object with only a name, or a stand-in for a card, will do if no card turns up beside it. */
export function isConclusive({ is, asked }: Hit): boolean {
  if (is.kind === 'card') return !is.thin || isCardFile(asked);
  return is.kind !== 'unknown' && !isStandIn(is) && fileOf(asked) !== FILES.agentDoc;
}

/** The miss that best explains why there is no card. */
export const tellingMiss = (misses: Searched['misses']) =>
  misses.find(([, { cause }]) => cause === 'gated' || cause === 'echo') ??
  misses.find(([, { cause }]) => cause !== 'absent' && cause !== 'not_asked') ??
  misses[0];

const isUnreachable = ({ cause }: Miss) => ['no_answer', 'private', 'throttled', 'proxy', 'budget'].includes(cause);

/** Whether the card that was meant may be there and unreadable. Another agent's card is then no answer. */
function mayHideCard([{ url, isShared, isUnlikely }, { cause }]: [Place, Miss], typed: URL): boolean {
  const isRoot = isShared && !isUnlikely && url.pathname.startsWith(WELL_KNOWN);
  if (cause === 'absent' || cause === 'not_asked' || isRoot) return false;
  // An endpoint need not answer a GET at all.
  const mayFailAnyway = isShared || isUnlikely || (url === typed && !namesJsonFile(typed));
  return !mayFailAnyway || ['gated', 'broken', 'echo'].includes(cause);
}

/** An endpoint often answers a GET with its name and little else, which is no rival to anything more. */
export const isGreeting = ({ is, asked }: Hit): boolean => is.kind === 'card' && !namesJsonFile(asked);

/** `isEnough` says which answer from one of the address's own places ends the search. */
export async function search(context: LookContext, typed: URL, isEnough = isConclusive): Promise<Searched> {
  const misses: Searched['misses'] = [];
  const found: [Place, Hit][] = [];
  for (const [round, places] of placesFor(typed).map((some, index) => [index, some] as const)) {
    if (round === 1 && found.length === 0 && misses.every(([, miss]) => isUnreachable(miss))) break;
    // With a card to fall back on, the root's other files are not needed.
    const hasFallback = found.some(([{ mayFallBack }]) => mayFallBack);
    const asking = places
      .filter(({ mayFallBack }) => !(mayFallBack && hasFallback))
      .map((place) => [place, lookAt(context, place.url)] as const);
    // Asking for these now saves a round trip once the card is in.
    for (const url of places.flatMap(companionsOf)) void context.session.get(url, askFor(context, url));
    for (const [planned, looking] of asking) {
      const result = await looking;
      const isPastLogin = planned.isBeside && misses.some(([, { cause }]) => cause === 'gated');
      const place = isPastLogin ? { ...planned, isShared: true } : planned;
      if (isMiss(result)) misses.push([place, result]);
      else if (place.isShared ? namesEndpoint(result, typed) || isChosenByQuery(result, misses) : isEnough(result))
        return { hit: result, isFallback: false, misses };
      else found.push([place, result]);
    }
    if (round === 0 && found.some(([, { is }]) => is.kind === 'agentdoc')) break;
  }

  const own = found.filter(([{ isShared }]) => !isShared).map(([, hit]) => hit);
  const mayFallBack = own.every(isGreeting) && !misses.some((miss) => mayHideCard(miss, typed));
  const fallback = mayFallBack ? found.find(([place]) => place.mayFallBack)?.[1] : undefined;
  return {
    hit: fallback ?? own.find((hit) => !isGreeting(hit)) ?? own[0],
    isFallback: fallback !== undefined,
    misses,
    passedOver: found.map(([, hit]) => hit),
  };
}
