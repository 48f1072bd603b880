// Asks one address what it serves.
import { fileOf, FILES, isCardFile } from '../addresses/typed-address.ts';
import { namesJsonFile } from '../addresses/web-address.ts';
import { cursorOver } from '../document/claim.ts';
import { limitFor } from '../document/recognise.ts';
import { FORMATS } from '../formats/index.ts';
import { recognise, type Recognised } from '../formats/recognise.ts';
import { ECHO, findEcho, repeatsSecret } from '../net/echo.ts';
import { leadsToLogin, LOGIN } from '../net/login.ts';
import { isMiss, type Miss, readFetched, type Retrieved, withinBudget } from '../net/retrieve.ts';
import type { Ask } from '../net/session.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { DOCUMENT_LIMIT, SOURCE_LIMIT } from '../runtime/limits.ts';
import { announce, type GatherContext } from './context.ts';
import { STAND_INS } from './places.ts';

/** Without it, a server in compatibility mode rewrites its card to 0.3 and keeps the signature. */
export const A2A_VERSION = '1.0';

export type Hit = Retrieved & {
  asked: URL;
  is: Recognised;
  /** Where it says that the agent's card is, if it is a registration file or a directory's record. */
  cardAddress?: string;
};

export type LookContext = GatherContext & Pick<Ask, 'beforeSending'>;

export const isStandIn = (is: Recognised): boolean =>
  is.kind === 'other' && is.format.source?.standsAlone !== undefined;

const standInAt = ({ pathname }: URL) => [...STAND_INS].find(([file]) => pathname.endsWith(`/${file}`))?.[1];

export const askFor = ({ beforeSending }: LookContext, url: URL): Ask => ({
  headers: { 'a2a-version': A2A_VERSION },
  maxBytes: (isCardFile(url) || standInAt(url) ? SOURCE_LIMIT : DOCUMENT_LIMIT).bytes,
  // An endpoint may hold a GET open, and its card still has to be looked for.
  seconds: namesJsonFile(url) ? 8 : 5,
  beforeSending,
});

function identify(read: Retrieved, asked: URL): Hit | Miss {
  const format = FORMATS.find(({ source }) => source?.standsAlone?.isAt?.(asked, read.parsed.value));
  const is: Recognised = format ? { kind: 'other', format } : recognise(read.parsed.value);
  if (is.kind === 'agentdoc' || is.kind === 'bundle' || isStandIn(is)) return { ...read, asked, is };
  if (is.kind !== 'card' && is.kind !== 'unknown')
    return { cause: 'broken', why: 'It is a signed document, not a card. Paste it to inspect it.' };
  const file = cursorOver(read.parsed.value);
  const cardAddress = FORMATS.map((format) => format.cardAddress?.(file)).find(Boolean);
  if (is.kind === 'unknown' && !cardAddress) return { cause: is.isBroken ? 'broken' : 'absent', why: is.why };
  return { ...read, asked, is, cardAddress };
}

async function answerOf(context: LookContext, asked: URL): Promise<Hit | Miss> {
  const ask = askFor(context, asked);
  const fetched = await context.session.get(asked, ask);
  await yieldToEventLoop();
  const read = withinBudget(context.session, readFetched(fetched, context.now(), limitFor));
  if (isMiss(read)) return read.cause !== 'private' && leadsToLogin(asked, fetched) ? LOGIN : read;
  const hit = identify(read, asked);
  if (isMiss(hit) && hit.cause === 'absent') return leadsToLogin(asked, fetched) ? LOGIN : hit;
  const echo = await findEcho(context, asked, read, ask);
  if (echo || isMiss(hit)) return echo ?? hit;
  // Only an AgentDoc is let past a source's limit.
  const isWithinLimit = hit.is.kind === 'agentdoc' || hit.is.kind === 'bundle' || limitFor(read.bytes) === SOURCE_LIMIT;
  const asSource = isWithinLimit ? read : readFetched(fetched, read.at);
  return isMiss(asSource) ? asSource : hit;
}

export async function lookAt(context: LookContext, url: URL): Promise<Hit | Miss> {
  const label = standInAt(url)?.name ?? (fileOf(url) === FILES.agentDoc ? 'AgentDoc' : 'Agent card');
  const answer = await answerOf(context, url);
  // A failure may name the host that a redirect led to, and a comparison stores its rows' failures.
  const isEcho = isMiss(answer) && (await repeatsSecret(answer.why, context.secrets ?? []));
  return announce(context, label, url, isEcho ? ECHO : answer);
}
