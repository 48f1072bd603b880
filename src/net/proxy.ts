// The way out through the proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY name. Its failures are ours, and say nothing
// of an agent. No message here names the proxy, whose address is private and may hold a password.
import { LRUCache } from 'lru-cache';
import { type buildConnector, type Dispatcher, EnvHttpProxyAgent, Pool } from 'undici';
import { NetFailure, orLate, proxyFailed } from './failure.ts';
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

const noAnswer = () => proxyFailed('It could not be reached, or did not answer.');
const answered = (status: number) =>
  proxyFailed(status === 407 ? 'It wants another user name or password (HTTP 407).' : `It answered HTTP ${status}.`);

/** The connections to the proxy, over which it is asked for tunnels. */
function tunnelClient(origin: URL, options: object): Dispatcher {
  const pool = new Pool(origin, options);
  const open = pool.connect.bind(pool);
  async function connect(request: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> {
    const opening = open({ ...request, signal: AbortSignal.timeout(TUNNEL_MS) }).catch(noAnswer);
    const tunnel = await orLate(opening, TUNNEL_MS, noAnswer);
    if (tunnel instanceof NetFailure) throw tunnel;
    if (tunnel.statusCode === 200) return tunnel;
    tunnel.socket.on('error', () => undefined).destroy();
    throw answered(tunnel.statusCode);
  }
  return Object.assign(pool, { connect });
}

/** `connect` is for the hosts that are reached without the proxy. */
export function createProxyRoute(settings: ProxySettings, connect: buildConnector.connector) {
  // undici reads NO_PROXY, and only the use of this connector shows what it decided.
  const directOrigins = new LRUCache<string, true>({ max: 10_000 });
  const dispatcher = new EnvHttpProxyAgent({
    ...settings,
    clientFactory: tunnelClient,
    connect(options, callback) {
      directOrigins.set(`${options.protocol}//${options.host ?? ''}`, true);
      connect(options, callback);
    },
  });
  const isForwarded = ({ protocol, origin }: URL) => protocol === 'http:' && !directOrigins.get(origin);

  return {
    dispatcher,
    /** A plain HTTP request has no tunnel: the proxy answers it, so whatever may be the proxy's doing counts as that. */
    async attribute(url: URL, sending: Promise<HttpReply>): Promise<HttpReply> {
      const reply = await sending.catch((error: unknown) => {
        const isSilence = error instanceof NetFailure && error.kind === 'no_answer';
        throw isSilence && isForwarded(url)
          ? proxyFailed('It could not be reached, did not answer, or wants another user name or password.')
          : error;
      });
      const { status, headers } = reply;
      const isProxys =
        GATEWAY_STATUSES.includes(status) ||
        'x-squid-error' in headers ||
        /\berror=/.test(headers['proxy-status'] ?? '');
      if (isProxys && isForwarded(url)) throw answered(status);
      return reply;
    },
  };
}
