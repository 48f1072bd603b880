// A server may copy a value from a typed query string into what it serves, and what it serves is published.
import { unescape } from 'node:querystring';
import {
  hasPrivateQuery,
  type Parameter,
  privateParameters,
  publicAddress,
  withoutParameters,
} from '../addresses/query.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { NetFailure } from './failure.ts';
import type { Miss, Retrieved } from './retrieve.ts';
import type { Ask, Session } from './session.ts';

/** Anything shorter, such as "1" or "en", is in every file and keeps no secret. */
const SHORTEST_SECRET = 4;
const SETTINGS = /^(true|false|null|json|latest)$/;
/** A word or a number that a file could hold by chance. */
const ORDINARY = /^(?:.{0,7}|\p{L}{0,11}|\d{0,11})$/u;
const ENTITIES: Record<string, string> = { amp: '&', quot: '"', apos: "'", lt: '<', gt: '>' };

const decodedOnce = (text: string) =>
  text
    .replace(/(?:%[\da-f]{2})+/gi, (run) => unescape(run))
    .replace(/\\u([\da-f]{4})|&#(x[\da-f]{1,4}|\d{1,5});/gi, (_, unit?: string, reference?: string) =>
      String.fromCharCode(Number(unit ? `0x${unit}` : `0${reference ?? ''}`)),
    )
    .replace(/&(amp|quot|apos|lt|gt);/g, (_, name: string) => ENTITIES[name] ?? '');

/** Undoes JSON, URL and HTML escapes, three deep, and drops case and the characters that encodings differ over. */
const plain = (text: string) =>
  decodedOnce(decodedOnce(decodedOnce(text)))
    .toLowerCase()
    .replace(/[\s\\+/_=.-]/g, '');

/** Inside longer base64, a value has one of three spellings. Their ends depend on its neighbours, so they are left off. */
function base64Spellings(bytes: Buffer): string[] {
  return [0, 1, 2].map((skip) => bytes.subarray(skip, bytes.length - ((bytes.length - skip) % 3)).toString('base64'));
}

/** A parameter with no value may be a bare token. In "Bearer abc" or "user:abc", a part may be repeated alone. */
function spellingsOf([name, value]: Parameter): string[] {
  const whole = value || name;
  if (plain(whole).length < SHORTEST_SECRET || SETTINGS.test(plain(whole))) return [];
  const bytes = Buffer.from(whole);
  const others = [...whole.split(/[\s:,;|]/), bytes.toString('hex'), ...base64Spellings(bytes)].map(plain);
  return [...new Set([plain(whole), ...others.filter((text) => text.length >= 2 * SHORTEST_SECRET)])];
}

export interface Secret {
  spellings: string[];
  /** Those of its spellings that no file holds by chance. */
  telling: string[];
}

export function secretsOf(address: URL): Secret[] {
  const shown = plain(publicAddress(address));
  return privateParameters(address).flatMap(([name, value]) => {
    const spellings = spellingsOf([name, value]);
    const [whole] = spellings;
    if (whole === undefined) return [];
    const asParameter = ['?', '&'].map((before) => before + plain(name + value));
    const unusual = spellings.filter((one) => !ORDINARY.test(one) && !shown.includes(one));
    return { spellings, telling: ORDINARY.test(whole) ? asParameter : [...asParameter, ...unusual] };
  });
}

const textOf = ({ url, bytes }: Pick<Retrieved, 'url' | 'bytes'>) =>
  `${publicAddress(url)} ${Buffer.from(bytes).toString()}`;

/** A long text is made plain in pieces, so that others are served meanwhile. They overlap by more than any spelling. */
const [PIECE, OVERLAP] = [128 * 1024, 16 * 1024];

/** How often the text holds each list of spellings. What falls where two pieces overlap counts twice. */
async function timesIn(text: string, lists: string[][]): Promise<number[]> {
  const times = lists.map(() => 0);
  for (let start = 0; start < text.length && lists.length > 0; start += PIECE) {
    await yieldToEventLoop();
    const piece = plain(text.slice(start, start + PIECE + OVERLAP));
    for (const [index, list] of lists.entries()) {
      await yieldToEventLoop();
      times[index] = list.reduce((sum, one) => sum + piece.split(one).length - 1, times[index] ?? 0);
    }
  }
  return times;
}

/** For any text at all, since a server may remember a value and put it in what was asked for without it. */
export async function repeatsSecret(text: string, secrets: Secret[]): Promise<boolean> {
  const lists = secrets.map(({ telling }) => telling);
  return (await timesIn(text, lists)).some(Boolean);
}

export const ECHO: Miss = {
  cause: 'echo',
  why: 'It repeats a value from the query string, which a page would then publish.',
};

/** For a short text from a header or an error, which can be left out with no harm if it holds a value only by chance. */
export function mayHoldSecret(text: string, secrets: Secret[]): boolean {
  const searched = plain(text);
  return secrets.some(({ spellings }) => spellings.some((one) => searched.includes(one)));
}

/**
 * A file may hold an ordinary value by chance, as a card in English may hold "english". So it is asked for again
 * without the value, and only what the value itself added is an echo.
 */
export async function findEcho(
  { session, secrets = [] }: { session: Session; secrets?: Secret[] },
  asked: URL,
  answer: Pick<Retrieved, 'url' | 'bytes'>,
  ask?: Ask,
): Promise<Miss | undefined> {
  if (secrets.length === 0) return undefined;
  if (await repeatsSecret(textOf(answer), secrets)) return ECHO;
  const watched = hasPrivateQuery(asked) ? secrets.map(({ spellings }) => spellings) : [];
  const times = await timesIn(textOf(answer), watched);
  const suspects = watched.filter((_, index) => times[index]).flat();
  if (suspects.length === 0) return undefined;
  const isSuspect = ([name, value]: Parameter) => suspects.some((one) => plain(value || name).includes(one));
  const without = withoutParameters(asked, isSuspect);
  const control = without.href === asked.href ? undefined : await session.get(without, ask);
  const isAnswered = control && !(control instanceof NetFailure) && control.status < 300;
  const anyway = await timesIn(isAnswered ? textOf(control) : '', watched);
  return times.some((count, index) => count > (anyway[index] ?? 0)) ? ECHO : undefined;
}
