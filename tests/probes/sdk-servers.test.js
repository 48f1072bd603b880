// Agents served by the official SDK, in both of its generations.
import { Message } from '@a2a-js/sdk';
import * as server1 from '@a2a-js/sdk/server';
import * as express1 from '@a2a-js/sdk/server/express';
import * as server03 from 'a2a-sdk-0.3/server';
import * as express03 from 'a2a-sdk-0.3/server/express';
import express from 'express';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cardFor } from '../support/agents.js';
import { workerInterface } from '../support/family.js';
import { endpointAt, exchange, source, useReader } from '../support/reader.js';

const { assemble } = useReader(() => ({ AGENTDOC_HOST_MAP: '', AGENTDOC_ALLOW_PRIVATE: '1' }));

const GENERATIONS = {
  '1.0': {
    sdk: { ...server1, ...express1 },
    task: 'GetTask',
    reach: (url, binding) => endpointAt(url, binding),
    reply: (data) =>
      server1.AgentEvent.message(Message.fromJSON({ messageId: 'm', role: 'ROLE_AGENT', parts: [{ data }] })),
    contents: (message) => message.parts.map(({ content }) => content.value),
  },
  0.3: {
    sdk: { ...server03, ...express03 },
    task: 'tasks/get',
    reach: (url, binding) => ({
      supportedInterfaces: undefined,
      url,
      preferredTransport: binding,
      protocolVersion: '0.3.0',
    }),
    reply: (data) => ({ kind: 'message', messageId: 'm', role: 'agent', parts: [{ kind: 'data', data }] }),
    contents: (message) => message.parts.map(({ text, data }) => text ?? data),
  },
};

async function startAgent({ sdk, reach, reply, contents }, binding, isWorker) {
  const app = express();
  const listener = app.listen(0, '127.0.0.1');
  await once(listener, 'listening');
  onTestFinished(() => listener.close().closeAllConnections());
  const origin = `http://127.0.0.1:${listener.address().port}`;

  const executed = [];
  const executor = {
    async execute({ userMessage }, bus) {
      executed.push(contents(userMessage));
      bus.publish(reply({ free: true }));
      bus.finished();
    },
    async cancelTask() {},
  };
  const card = cardFor('a.test', reach(`${origin}/a2a`, binding));
  const requestHandler = new sdk.DefaultRequestHandler(card, new sdk.InMemoryTaskStore(), executor);
  const handler = binding === 'JSONRPC' ? sdk.jsonRpcHandler : sdk.restHandler;
  app.use('/.well-known/agent-card.json', sdk.agentCardHandler({ agentCardProvider: requestHandler }));
  app.use('/a2a', handler({ requestHandler, userBuilder: sdk.UserBuilder.noAuthentication }));
  if (isWorker) {
    const descriptor = { format: 'agent-descriptor-v1', interfaces: [`${origin}/worker.json`] };
    app.get('/.well-known/agent-descriptor.json', (_request, response) => response.json(descriptor));
    app.get('/worker.json', (_request, response) => response.json(workerInterface));
  }
  return { origin, executed };
}

describe.each(['1.0', '0.3'].flatMap((version) => ['JSONRPC', 'HTTP+JSON'].map((binding) => [version, binding])))(
  'A2A %s over %s',
  (version, binding) => {
    const generation = GENERATIONS[version];

    test('assembles, and the task probe is confirmed without starting the executor', async () => {
      const { origin, executed } = await startAgent(generation, binding, false);
      const doc = await assemble(origin);
      expect(doc.sections.identity).toMatchObject({ name: 'Tide Clerk', operator: 'Harbour Office' });
      expect(doc.sections.access).toMatchObject({ address: `${origin}/a2a`, transport: binding });
      expect(exchange(doc, generation.task)).toMatchObject({
        state: 'confirmed',
        confirmed_at: source(doc, 'probe-task').at,
      });
      expect(executed).toEqual([]);
    });

    test('`free` reaches the executor once, with its text and its data', async () => {
      const { origin, executed } = await startAgent(generation, binding, true);
      expect(exchange(await assemble(`${origin}/a2a`), 'free').state).toBe('confirmed');
      expect(executed).toEqual([['Are you free?', { interface: 'interface-worker', exchange: 'free' }]]);
    });
  },
);
