// Clients that misbehave in ways that `fetch` will not.
import { once } from 'node:events';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';

/** A connection that has sent these parts, and reads nothing until `readAll` is called. */
export function rawClient(origin, ...parts) {
  const socket = connect(new URL(origin).port, '127.0.0.1').pause();
  const client = { socket, isClosed: false, closed: new Promise((resolve) => socket.on('close', resolve)) };
  socket.on('error', () => undefined).on('close', () => (client.isClosed = true));
  onTestFinished(() => void socket.destroy());
  const chunks = [];
  return Object.assign(client, {
    sent: Promise.all(parts.map((part) => new Promise((resolve) => socket.write(part, resolve)))),
    async readAll() {
      socket.on('data', (chunk) => chunks.push(chunk)).resume();
      await client.closed;
      return Buffer.concat(chunks).toString('latin1');
    },
    firstLine: async () => String((await once(socket.resume(), 'data'))[0]).split('\r\n')[0],
  });
}

export const head = (line, headers = {}) =>
  `${line} HTTP/1.1\r\n${Object.entries({ host: 'localhost', ...headers })
    .map(([name, value]) => `${name}: ${value}\r\n`)
    .join('')}\r\n`;

/** Somebody else's AgentDoc of about this size, unlike any other. */
export const documentOfSize = (bytes, members) => ({
  agentdoc: 'v1',
  subject: { id: crypto.randomUUID() },
  sources: [],
  sections: { other: { from: [], text: 'tide '.repeat(bytes / 5) } },
  not_stated: [],
  ...members,
});
