// Asks an MCP server for its tools, with the official client and through our guard. No tool is ever called.
import { z } from 'zod';
import { Cursor } from '../document/claim.ts';
import { CARD, type Source } from '../document/evidence.ts';
import { endpointsOf } from '../formats/a2a/endpoints.ts';
import { chooseMcpEndpoint, isOwnEndpoint } from '../formats/mcp/endpoints.ts';
import { INTERFACE_NAME, MCP_SERVER } from '../formats/mcp/kinds.ts';
import { hasMcpName } from '../formats/mcp/recognise.ts';
import { COULD_FILL, MOST_TOOLS } from '../formats/mcp/server.ts';
import { parseIfJson, parseJson } from '../json/parse.ts';
import { asText } from '../json/values.ts';
import { NetFailure } from '../net/failure.ts';
import { describeStatus, isOurLimit, isWebPage, missOf } from '../net/retrieve.ts';
import type { Fetched, Session } from '../net/session.ts';
import { PAGE_LIMIT } from '../runtime/limits.ts';
import { isProblem } from '../runtime/problem.ts';
import { counted, numberInWords } from '../words/text.ts';
import { messageIn, post } from './mcp-wire.ts';
import { beforeReading, bodyOf, otherAnswer, type Outcome } from './outcome.ts';
import { type AskContext, isPrivate, type ProbeFindings, type Prober, recordProbe } from './probe.ts';
import { askableAt, LEADS_TO_PRIVATE } from './target.ts';

const MOST_PAGES = 20;
const LIST = 'tools/list';
const OPENINGS = ['server/discover', 'initialize'];
/** Whatever the client may come to want, it can send nothing else. */
const ALLOWED = new Set<unknown>([...OPENINGS, 'notifications/initialized', LIST]);
/** The client's own schema would refuse a whole page for one tool that is out of shape. */
const PAGE = z.looseObject({ tools: z.array(z.unknown()), nextCursor: z.unknown().optional() });
/** Some servers give a result for any method at all. Only an MCP server names a revision in it. */
const OPENING = z.union([
  z.object({ protocolVersion: z.string() }),
  z.object({ supportedVersions: z.array(z.string()) }),
]);

/** What has passed between us and the server. The messages are as they were received. */
interface Exchange {
  last: Fetched;
  /** The methods that were sent, in order. */
  sent: unknown[];
  /** The bytes of all its answers together. */
  received: number;
  opening?: string;
  pages: string[];
  tools: number;
  /** Why the list is not whole, once a page of it has come. */
  whyCut?: string;
}

const transcriptOf = (messages: string[]) => Buffer.from(`[${messages.join(',')}]`);

/** The client's only way out. It is handed the one message that answers it, so a server can ask it for nothing. */
function guardedFetch(session: Session, url: URL, exchange: Exchange) {
  return async (_url: unknown, { method, headers: given, body }: RequestInit = {}): Promise<Response> => {
    const [headers, message] = [Object.fromEntries(new Headers(given)), messageIn(asText(body) ?? '')];
    // Nobody waits for a session to be ended.
    if (method === 'DELETE') void session.fetch(url, { method, headers, stayOnOrigin: true, seconds: 2 });
    // To the client, 405 means that the server offers no stream of its own, and no way to end a session.
    if (method !== 'POST' || !ALLOWED.has(message.method)) return new Response(null, { status: 405 });
    const { fetched, answer } = await post(session, url, { headers, message }, PAGE_LIMIT.bytes - exchange.received);
    exchange.last = fetched;
    exchange.sent.push(message.method);
    if (fetched instanceof NetFailure) throw fetched;
    exchange.received += fetched.bytes.length;
    const {
      status,
      headers: { 'mcp-session-id': sessionId },
    } = fetched;
    if (status >= 400 && status < 600) return new Response(answer, { status });
    if (status >= 300 || (message.id !== undefined && !answer)) throw new Error('It gave no answer to that message.');
    if (!answer) return new Response(null, { status: 202 });
    const { result } = messageIn(answer);
    if (OPENINGS.includes(asText(message.method) ?? '') && OPENING.safeParse(result).success) exchange.opening = answer;
    if (message.method === LIST && PAGE.safeParse(result).success) {
      // This throws once the pages together are past the limit, so that whatever is kept can be read again.
      parseJson(transcriptOf([exchange.opening ?? '{}', ...exchange.pages, answer]), PAGE_LIMIT);
      exchange.pages.push(answer);
    }
    const type = { 'content-type': 'application/json' };
    return new Response(answer, { headers: sessionId ? { ...type, 'mcp-session-id': sessionId } : type });
  };
}

async function listTools(session: Session, url: URL, exchange: Exchange, mode: 'auto' | 'legacy'): Promise<void> {
  // It is large, and most agents have no MCP server.
  const { Client, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
  const client = new Client({ name: 'agentdoc-viewer', version: '1' }, { versionNegotiation: { mode } });
  const transport = new StreamableHTTPClientTransport(url, { fetch: guardedFetch(session, url, exchange) });
  const within = { timeout: Math.max(session.millisecondsLeft, 0) + 100 };
  try {
    await client.connect(transport, within);
    const cursors = new Set<string | undefined>();
    let cursor: string | undefined;
    do {
      cursors.add(cursor);
      const page = await client.request({ method: LIST, params: cursor ? { cursor } : undefined }, PAGE, within);
      exchange.tools += page.tools.length;
      cursor = asText(page.nextCursor);
    } while (cursor && !cursors.has(cursor) && cursors.size < MOST_PAGES && exchange.tools < MOST_TOOLS);
    if (cursor || exchange.tools > MOST_TOOLS)
      exchange.whyCut = `Its list goes on, and at most ${MOST_PAGES} pages and ${numberInWords(MOST_TOOLS)} tools are read.`;
  } catch (error) {
    // The last answer says what went wrong, which the client's own errors would only repeat.
    if (isProblem(error)) exchange.last = new NetFailure('over_limit', error.message);
    const { last } = exchange;
    exchange.whyCut = `A later page could not be read. ${last instanceof NetFailure ? last.message : describeStatus(last.status).why}`;
  }
  await transport.terminateSession().catch(() => undefined);
  await client.close();
}

function outcomeOf({ last, pages, tools, whyCut, opening, sent }: Exchange): Outcome {
  if (pages.length > 0) return ['confirmed', `It listed ${whyCut ? 'at least ' : ''}${counted(tools, 'tool')}.`];
  const reply = beforeReading(last);
  if (Array.isArray(reply)) return reply;
  if (isWebPage(reply.bytes) && reply.status < 300) return ['failed', 'It answered with a web page.'];
  if (opening && !sent.includes(LIST))
    return [
      'declared',
      'It opened as an MCP server, in a form or a revision that the official client does not accept.',
    ];
  const opened = opening ? 'It opened as an MCP server. ' : '';
  return ['declared', `${opened}${otherAnswer(reply, bodyOf(reply))}, and not with a list of tools.`];
}

async function exchangeWith(session: Session, url: URL): Promise<Exchange> {
  const exchange: Exchange = {
    last: new NetFailure('not_asked', 'It was not asked.'),
    sent: [],
    received: 0,
    pages: [],
    tools: 0,
  };
  await listTools(session, url, exchange, 'auto');
  // An older server may answer the current opening with a crash or with nothing, where the client expects a refusal.
  const { sent, last } = exchange;
  const isOlder = sent.length === 1 && !(last instanceof NetFailure) && [200, 202, 204, 500, 501].includes(last.status);
  if (isOlder) await listTools(session, url, exchange, 'legacy');
  return exchange;
}

const notSent = (why: string): ProbeFindings => ({ notSent: { to: 'its MCP server', why } });

/** `isTakenOnName` says that a server which will not open to us still counts as one. */
async function ask(context: AskContext, url: URL, card?: Source, isTakenOnName = false): Promise<ProbeFindings> {
  const exchange = await exchangeWith(context.session, url);
  const { last, opening, pages, whyCut } = exchange;
  if (isPrivate(last)) return notSent(LEADS_TO_PRIVATE);
  const question = {
    id: 'probe-mcp',
    interface: INTERFACE_NAME,
    exchange: LIST,
    url,
    asked: 'for its MCP tools',
    card,
  };
  const outcome = outcomeOf(exchange);
  const probe = recordProbe(context, question, outcome, last);

  const isGuessed =
    !opening && isTakenOnName && (probe.observation.demanded === 'credentials' || probe.quotes !== undefined);
  const bytes = transcriptOf(opening ? [opening, ...pages] : []);
  const parsed = opening || isGuessed ? parseIfJson(bytes, PAGE_LIMIT) : undefined;
  const answer = parsed && { id: 'mcp', kind: MCP_SERVER, url, bytes, parsed, at: context.now() };
  const why = pages.length > 0 ? whyCut : outcome[1];
  const is_our_limit = (last instanceof NetFailure && isOurLimit(missOf(last))) || undefined;
  const affects = isGuessed ? ['identity', ...COULD_FILL] : COULD_FILL;
  const text = 'It would not open without credentials or payment, so only its address says that it is an MCP server.';
  return {
    probe,
    answer,
    unread: why
      ? [{ kind: MCP_SERVER, url: probe.url, source: answer?.id, why, affects, is_prose: true, is_our_limit }]
      : [],
    notes: isGuessed ? [{ code: 'mcp-by-address', text }] : [],
  };
}

/** An agent card's word on credentials is about its own endpoints, and not about a server that it only mentions. */
const speaksFor = (source: Source, address: string) =>
  source.entry.kind !== CARD || endpointsOf(Cursor.over(source)).some((endpoint) => endpoint.address.value === address);

export const mcpProber: Prober = {
  isCalledFor(source, { home }) {
    const address = chooseMcpEndpoint([source], home);
    return address !== undefined && isOwnEndpoint(address, home);
  },
  async send(context, calledBy) {
    const address = chooseMcpEndpoint([calledBy], context.home)?.value ?? '';
    const url = askableAt(address, context);
    if (typeof url === 'string') return notSent(url);
    return ask(context, url, speaksFor(calledBy, address) ? calledBy : undefined);
  },
  ifNotCalledFor(sources, context) {
    const address = chooseMcpEndpoint(sources, context.home);
    const why = address && askableAt(address.value, context);
    return typeof why === 'string' ? notSent(why) : {};
  },
  askAddress: (context, url) => ask(context, url, undefined, hasMcpName(url)),
  ifAddressNotAsked: (url) =>
    hasMcpName(url) ? 'If it is an MCP server, it can be read only with probes on.' : undefined,
};
