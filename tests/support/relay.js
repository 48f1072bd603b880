// A loopback relay in front of a test's own PostgreSQL, which can be slow, or hang.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';

/** `url` is the database's address through the relay. While `isHung` is set, every byte is swallowed. */
export async function startRelay(databaseUrl, delayMs = 0) {
  const { hostname, port, username, pathname } = new URL(databaseUrl);
  const sockets = new Set();
  const relay = { isHung: false, delayMs, close: () => [server.close(), ...[...sockets].map((one) => one.destroy())] };
  const server = createServer({ noDelay: true, allowHalfOpen: true }, (near) => {
    const far = connect(join(decodeURIComponent(hostname), `.s.PGSQL.${port}`));
    near.on('data', (chunk) => relay.isHung || far.write(chunk));
    far.on('data', (chunk) => {
      if (relay.delayMs) setTimeout(() => near.write(chunk), relay.delayMs);
      else near.write(chunk);
    });
    near.on('end', () => relay.isHung || near.destroy());
    for (const socket of [near, far]) {
      sockets.add(socket);
      socket.on('error', () => undefined).on('close', () => [near, far].map((one) => one.destroy()));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(relay, { url: `postgres://${username}@127.0.0.1:${server.address().port}${pathname}` });
}
