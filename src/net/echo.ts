// A server may copy a value from a typed query string into what it serves, and what it serves is published.
import { unescape } from 'node:querystring';
import { hasPrivateQuery, type Parameter, publicAddress, withoutParameters } from '../addresses/query.ts';
import { NetFailure } from './failure.ts';
import type { Miss, Retrieved } from './retrieve.ts';
import type { Ask, Session } from './session.ts';

/** Anything shorter, such as "1" or "en", is in every file and keeps no secret. */
const SHORTEST_SECRET = 4;
const SETTINGS = /^(true|false|null|json|latest)$/;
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

const publishedOf = ({ url, bytes }: Pick<Retrieved, 'url' | 'bytes'>) =>
  plain(`${publicAddress(url)} ${Buffer.from(bytes).toString()}`);

const timesIn = (text: string, spellings: string[]) =>
  spellings.reduce((sum, one) => sum + text.split(one).length - 1, 0);

/** For a short text from a header or an error, which can be left out with no harm if it holds a value only by chance. */
export const repeatsSecret = (text: string, secrets: Parameter[]): boolean =>
  timesIn(plain(text), secrets.flatMap(spellingsOf)) > 0;

/**
 * A file may hold such a value by chance, as a card in English may hold "english". So it is asked for again without
 * the value, and only what the value itself added is an echo.
 */
export async function findEcho(
  session: Session,
  secrets: Parameter[],
  asked: URL,
  answer: Retrieved,
  ask?: Ask,
): Promise<Miss | undefined> {
  const watched = hasPrivateQuery(asked) ? secrets.map(spellingsOf).filter((spellings) => spellings.length > 0) : [];
  const published = watched.length > 0 ? publishedOf(answer) : '';
  const suspects = watched.filter((spellings) => timesIn(published, spellings) > 0);
  if (suspects.length === 0) return undefined;
  const without = withoutParameters(asked, ([name, value]) => timesIn(plain(value || name), suspects.flat()) > 0);
  const control = without.href === asked.href ? undefined : await session.get(without, ask);
  const isAnswered = control && !(control instanceof NetFailure) && control.status < 300;
  const anyway = isAnswered ? publishedOf(control) : '';
  return suspects.some((spellings) => timesIn(published, spellings) > timesIn(anyway, spellings))
    ? { cause: 'echo', why: 'It repeats a value from the query string, which a page would then publish.' }
    : undefined;
}
