// How long jobs share the one thread.
import { expect, test } from 'vitest';
import { currentClient } from '../../src/runtime/current-client.ts';
import { yieldToEventLoop } from '../../src/runtime/event-loop.ts';

/** A step that uses up a whole slice. */
async function step(order, name) {
  await yieldToEventLoop();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 15);
  order.push(name);
}

test('jobs that begin together do not all run before the event loop turns', async () => {
  const order = [];
  setImmediate(() => order.push('loop'));
  await Promise.all([1, 2, 3].map((name) => step(order, name)));
  expect(order.indexOf('loop')).toBeLessThan(2);
});

test("a client's one job does not wait behind all of another's", async () => {
  const order = [];
  const clients = [...Array(8).fill('many'), 'one'];
  await Promise.all(clients.map((client) => currentClient.run(client, step, order, client)));
  expect(order.indexOf('one')).toBeLessThan(3);
});
