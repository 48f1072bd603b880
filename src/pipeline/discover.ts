// Finds what an address publishes: a card, else a file that can stand in for one, else somebody's AgentDoc.
import { beside, FILES, placesFor, withoutQuery } from '../addresses/typed-address.ts';
import { CARD } from '../document/evidence.ts';
import { limitFor } from '../document/recognise.ts';
import type { Note, Unread } from '../document/schema/agentdoc.ts';
import { FORMATS } from '../formats/index.ts';
import { recognise, type Recognised } from '../formats/recognise.ts';
import { isMiss, isSilence, type Miss, readFetched, type Retrieved } from '../net/retrieve.ts';
import type { Fetched } from '../net/session.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { DOCUMENT_LIMIT, SOURCE_LIMIT } from '../runtime/limits.ts';
import { Problem, type ProblemCode } from '../runtime/problem.ts';
import { announce, type GatherContext, unreadOf } from './context.ts';

/** Without it, a server in compatibility mode rewrites its card to 0.3 and keeps the signature. */
export const A2A_VERSION = '1.0';

export type Hit = Retrieved & { asked: URL; is: Recognised };
type Look = (url: URL) => Promise<Hit | Miss>;

export interface Discovery {
  hit: Hit;

  notes: Note[];
  unread: Unread[];
}

const fileOf = (url: URL) => url.pathname.slice(url.pathname.lastIndexOf('/') + 1);
export const isCardFile = (url: URL): boolean => [FILES.card, FILES.olderCard].includes(fileOf(url));

/** The kinds of source that describe an agent without a card, by the name of their file. */
const STAND_INS = new Map(
  FORMATS.flatMap(({ source }) => (source?.standsAlone ? [[source.standsAlone.file, source] as const] : [])),
);

const labelOf = (url: URL) =>
  STAND_INS.get(fileOf(url))?.name ?? (fileOf(url) === FILES.agentDoc ? 'AgentDoc' : 'Agent card');

const isStandIn = (is: Recognised) => is.kind === 'other' && is.format.source?.standsAlone !== undefined;

export const IDENTIFYING_FILES = [FILES.card, FILES.olderCard, ...STAND_INS.keys()];

/** The files to look for in a folder that has no card. */
const OTHER_FILES = [...STAND_INS.keys(), FILES.agentDoc];

function request(context: GatherContext, asked: URL): Promise<Fetched> {
  const isSource = isCardFile(asked) || STAND_INS.has(fileOf(asked));
  return context.session.get(asked, {
    headers: { 'a2a-version': A2A_VERSION },
    maxBytes: (isSource ? SOURCE_LIMIT : DOCUMENT_LIMIT).bytes,
    // An endpoint may hold a GET open, and its card still has to be looked for.
    seconds: asked.pathname.endsWith('.json') ? 8 : 5,
  });
}

async function lookAt(context: GatherContext, asked: URL): Promise<Hit | Miss> {
  const fetched = await request(context, asked);
  const read = readFetched(fetched, context.now(), limitFor);
  if (isMiss(read)) return read;
  const is = recognise(read.parsed.value);
  if (is.kind === 'unknown') return { cause: is.isBroken ? 'broken' : 'absent', why: is.why };
  if (is.kind === 'agentdoc' || is.kind === 'bundle') return { ...read, asked, is };
  if (is.kind !== 'card' && !isStandIn(is))
    return { cause: 'broken', why: 'It is a signed document, not a card. Paste it to inspect it.' };
  const withinLimit = limitFor(read.bytes) === SOURCE_LIMIT ? read : readFetched(fetched, read.at);
  return isMiss(withinLimit) ? withinLimit : { ...read, asked, is };
}

const REFUSALS: Partial<Record<Miss['cause'], ProblemCode>> = {
  private: 'private_address',
  throttled: 'rate_limited',
  over_limit: 'over_limit',
};

function remedyFor(code: ProblemCode, miss: Miss | undefined): string {
  if (miss?.cause === 'gated') return 'If you have the card, paste it instead.';
  return code === 'no_card' ? 'Check the address, or paste the card itself.' : '';
}

function nothingFound(misses: [URL, Miss][]): Problem {
  const tried = misses.map(([url, { why }]) => ({ url: withoutQuery(url), answer: why }));
  const [url, miss] = misses.find(([, { cause }]) => cause !== 'absent') ?? misses[0] ?? [];
  const code = (miss && REFUSALS[miss.cause]) ?? 'no_card';
  const detail = `No agent card could be read from ${url ? withoutQuery(url) : 'there'}. ${miss?.why ?? ''} ${remedyFor(code, miss)}`;
  return new Problem(code, detail.trim(), { tried, retry_after: code === 'rate_limited' ? 60 : undefined });
}

/** A JSON object with only a name, or a stand-in for a card, will do if no card turns up beside it. */
const isConclusive = ({ is, asked }: Hit) =>
  is.kind === 'card' ? !is.thin || isCardFile(asked) : !isStandIn(is) && fileOf(asked) !== FILES.agentDoc;

function notesOn({ asked, url, is }: Hit, typed: URL, fromRoot: boolean): Note[] {
  const notes: Note[] = [];
  if (fromRoot) {
    const text = `Nothing was found at ${withoutQuery(typed)}, so this comes from the host's root. It may describe another agent than the one you meant.`;
    notes.push({ code: 'card-from-root', text });
  }
  if (is.kind === 'card' && fileOf(asked) === FILES.olderCard && asked.href !== typed.href) {
    notes.push({
      code: 'older-path',
      section: 'sources',
      text: `The card was found at the older path, ${asked.pathname}.`,
    });
  }
  if (url.protocol === 'http:')
    notes.push({
      code: 'plain-http',
      text: 'It was served over plain HTTP, so anyone on the way could have changed it.',
    });
  return notes;
}

export async function discover(context: GatherContext, address: URL): Promise<Discovery> {
  const looks = new Map<string, Promise<Hit | Miss>>();
  const look: Look = (url) =>
    getOrMake(looks, url.href, async () => announce(context, labelOf(url), url, await lookAt(context, url)));
  const misses: [URL, Miss][] = [];

  /** Asks for all at once, and takes the answers in order. */
  async function search(urls: URL[]): Promise<Hit | undefined> {
    let reserve: Hit | undefined;
    for (const [url, looking] of urls.map((one) => [one, look(one)] as const)) {
      const result = await looking;
      if (!isMiss(result) && isConclusive(result)) return result;
      if (!isMiss(result)) reserve ??= result;
      else if (!misses.some(([known]) => known.href === url.href)) misses.push([url, result]);
    }
    return reserve;
  }

  const { typed, folders, root } = placesFor(address);
  const within = (folder: URL, files: string[]) => files.map((file) => beside(folder, file));
  const likeliest = [
    ...(typed ? [typed] : []),
    ...folders.slice(0, 1).flatMap((folder) => within(folder, [FILES.card])),
  ];
  // These are wanted whether or not there is a card, and asking for them now saves a round trip.
  for (const url of likeliest.filter(isCardFile).flatMap((card) => within(card, [...STAND_INS.keys()])))
    void request(context, url);

  let hit = await search(likeliest);
  const isUnreachable =
    !hit && misses.every(([, { cause }]) => ['no_answer', 'private', 'throttled', 'budget'].includes(cause));
  if (!isUnreachable && !(hit && (isConclusive(hit) || hit.is.kind === 'agentdoc'))) {
    const cards = folders.flatMap((folder) => within(folder, [FILES.card, FILES.olderCard]));
    hit = await search([...likeliest, ...cards, ...folders.flatMap((folder) => within(folder, OTHER_FILES))]);
  }
  // Where the card meant is there and unreadable, the root's card is no answer.
  const isPassedOver = ([url, miss]: [URL, Miss]) =>
    miss.cause === 'absent' || (!address.pathname.endsWith('.json') && (url === typed || isSilence(miss)));
  // An endpoint often answers a GET with its name and little else, which is no rival to a real card.
  const isGreeting = hit?.is.kind === 'card' && !isConclusive(hit) && !address.pathname.endsWith('.json');
  const mayTryRoot = (!hit || isGreeting) && !isUnreachable && root !== undefined && misses.every(isPassedOver);
  const atRoot = mayTryRoot ? await search(within(root, [FILES.card, FILES.olderCard, ...OTHER_FILES])) : undefined;
  hit = atRoot ?? hit;
  if (!hit) throw nothingFound(misses);

  const lostCards = isStandIn(hit.is) ? misses.filter(([url, { cause }]) => isCardFile(url) && cause !== 'absent') : [];
  const unread = lostCards.map(([url, { why }]) => unreadOf(CARD, withoutQuery(url), why));
  return { hit, notes: notesOn(hit, address, atRoot !== undefined), unread };
}
