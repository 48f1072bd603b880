// What a client that sends too much, or reads too little, may make this process hold.
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Settings } from '../app/site/settings.ts';
import { currentClient } from '../runtime/current-client.ts';
import { createHoldings } from './holdings.ts';
import { clientOf } from './visitor.ts';

/** For each client. A request that waits behind another on its connection counts as one more. */
export const MOST_CONNECTIONS = 1000;
/** For each client: answers that have been made, and that it has not yet taken. */
export const MOST_UNREAD_BYTES = 32 * 1024 * 1024;

const TIMEOUTS = {
  headersTimeout: 10_000,
  requestTimeout: 60_000,
  connectionsCheckingInterval: 2000,
  // Longer than the minute for which most proxies keep an idle connection.
  keepAliveTimeout: 65_000,
};
/** How long an upload or a download may make no progress. */
const STALLED_MS = 15_000;

export function createBoundedServer(settings: Settings, listener: RequestListener, stalledMs = STALLED_MS): Server {
  const [holdConnection, holdAnswer] = [createHoldings(MOST_CONNECTIONS), createHoldings(MOST_UNREAD_BYTES)];
  const countWaiting = new WeakMap<Socket, (change: number) => void>();

  function watchConnection(socket: Socket): void {
    const { remoteAddress = '', remotePort = 0 } = socket;
    // A proxy's connections are everybody's, so each is counted by itself.
    const client =
      settings.trustedProxies > 0 ? `${remoteAddress} ${remotePort}` : clientOf(remoteAddress, '', settings);
    const holding = holdConnection(client, () => socket.destroy());
    let count = 1;
    holding.resize(count);
    countWaiting.set(socket, (change) => holding.resize((count += change)));
    socket.on('close', holding.release);
  }

  /** The adapter writes each answer whole, without waiting for the socket to drain. */
  function watchAnswer(client: string, socket: Socket, response: ServerResponse): void {
    response.once('prefinish', () => {
      if (socket.writableLength === 0 || socket.destroyed) return;
      const holding = holdAnswer(client, () => socket.resetAndDestroy());
      response.on('close', holding.release);
      holding.resize(Math.min(socket.writableLength, MOST_UNREAD_BYTES));
    });
  }

  function begin(request: IncomingMessage, response: ServerResponse): void {
    const { socket, headers } = request;
    const client = clientOf(socket.remoteAddress ?? '', headers['x-forwarded-for']?.toString() ?? '', settings);
    watchAnswer(client, socket, response);
    response.setTimeout(stalledMs, () => {
      // Otherwise the silence is ours, and lasts as long as the work does.
      if (!request.complete || socket.writableLength > 0) socket.resetAndDestroy();
    });
    currentClient.run(client, listener, request, response);
  }

  return createServer(TIMEOUTS, (request, response) => {
    const count = countWaiting.get(request.socket);
    count?.(response.socket ? 0 : 1);
    if (response.socket) return begin(request, response);
    // Node would run pipelined requests side by side, and keep every answer until its turn to be sent.
    response.once('socket', () => {
      count?.(-1);
      setImmediate(begin, request, response);
    });
  }).on('connection', watchConnection);
}
