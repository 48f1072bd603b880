// The way out through the proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY name. Its failures are ours, and say nothing
// of an agent. No message here names the proxy, whose address is private and may hold a password.
import { LRUCache } from 'lru-cache';
import { type buildConnector, type Dispatcher, EnvHttpProxyAgent, Pool } from 'undici';
import { CLOSED_EARLY, NetFailure, orLate, proxyFailed } from './failure.ts';
import type { HttpReply } from './transport.ts';

export interface ProxySettings {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

/** Less than any agent gets to answer, so that a proxy which hangs is not taken for an agent that does. */
const TUNNEL_MS = 4000;
/** Over plain HTTP, a proxy's own answer looks like the agent's. These are the ones that a proxy gives. */
const GATEWAY_STATUSES = [502, 503, 504];

const noAnswer = () => proxyFailed('It could not be reached, did not answer, or closed the connection.');
const answered = (status: number) =>
  proxyFailed(status === 407 ? 'It wants another user name or password (HTTP 407).' : `It answered HTTP ${status}.`);

/** The connections to the proxy, over which it is asked for tunnels. `opened` has each target whose last one opened. */
function tunnelClient(origin: URL, options: object, opened: LRUCache<string, true>): Dispatcher {
  const pool = new Pool(origin, options);
  const open = pool.connect.bind(pool);
  async function connect(request: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> {
    const opening = open({ ...request, signal: AbortSignal.timeout(TUNNEL_MS) }).catch(noAnswer);
    const tunnel = await orLate(opening, TUNNEL_MS, noAnswer);
    opened.delete(request.path);
    if (tunnel instanceof NetFailure) throw tunnel;
    if (tunnel.statusCode === 200) {
      opened.set(request.path, true);
      return tunnel;
    }
    tunnel.socket.on('error', () => undefined).destroy();
    throw answered(tunnel.statusCode);
  }
  return Object.assign(pool, { connect });
}

/** `connect` is for the hosts that are reached without the proxy. */
export function createProxyRoute(settings: ProxySettings, connect: buildConnector.connector) {
  // undici reads NO_PROXY, and only the use of this connector shows what it decided.
  const directOrigins = new LRUCache<string, true>({ max: 10_000 });
  const opened = new LRUCache<string, true>({ max: 10_000 });
  const dispatcher = new EnvHttpProxyAgent({
    ...settings,
    clientFactory: (origin, options) => tunnelClient(origin, options, opened),
    connect(options, callback) {
      directOrigins.set(`${options.protocol}//${options.host ?? ''}`, true);
      connect(options, callback);
    },
  });

  /** Once a tunnel is open, silence and a bad certificate are the agent's. Either end may have closed it, though. */
  function mayBeProxys({ protocol, origin, hostname, port }: URL, failure: unknown): boolean {
    if (!(failure instanceof NetFailure) || failure.kind !== 'no_answer' || directOrigins.get(origin)) return false;
    return protocol === 'http:' || failure.message === CLOSED_EARLY || !opened.get(`${hostname}:${port || '443'}`);
  }

  return {
    dispatcher,
    /** Whatever may be the proxy's doing counts as that. */
    async attribute(url: URL, sending: Promise<HttpReply>): Promise<HttpReply> {
      const reply = await sending.catch((error: unknown) => {
        throw mayBeProxys(url, error) ? noAnswer() : error;
      });
      const { status, headers } = reply;
      const isProxys =
        GATEWAY_STATUSES.includes(status) ||
        'x-squid-error' in headers ||
        /\berror=/.test(headers['proxy-status'] ?? '');
      if (isProxys && url.protocol === 'http:' && !directOrigins.get(url.origin)) throw answered(status);
      return reply;
    },
  };
}
