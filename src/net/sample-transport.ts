// The sample agents, served in this process from content/samples/<host>/.
import { randomUUID } from 'node:crypto';
import { extname } from 'node:path';
import { asObject, type JsonObject } from '../json/values.ts';
import { readPackageFolder } from '../runtime/package-files.ts';
import type { HttpReply, Transport } from './transport.ts';

const DEAD_HOST = 'dead.sample.example';

const CONTENT_TYPES: Record<string, string> = { '.html': 'text/html', '.txt': 'text/plain' };

const reply = (status: number, body: Uint8Array | string = '', name = ''): HttpReply => ({
  status,
  headers: { 'content-type': `${CONTENT_TYPES[extname(name)] ?? 'application/json'}; charset=utf-8` },
  bytes: Buffer.from(body),
});

/** An A2A 1.0 endpoint that holds no task and is always free. */
function answerCall({ id, method }: JsonObject): JsonObject {
  if (method === 'SendMessage') {
    return {
      jsonrpc: '2.0',
      id,
      result: { message: { messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ data: { free: true } }] } },
    };
  }
  return {
    jsonrpc: '2.0',
    id,
    error:
      method === 'GetTask'
        ? { code: -32001, message: 'Task not found' }
        : { code: -32601, message: 'Method not found' },
  };
}

export const isSampleHost = (hostname: string): boolean =>
  hostname === 'lawworks.example' || hostname.endsWith('.sample.example');

export function sampleTransport(): Transport {
  const files = readPackageFolder('content', 'samples');
  return {
    serves: isSampleHost,
    answer({ url, method, body = '{}' }) {
      if (method === 'GET') {
        const name = url.hostname + url.pathname.replace(/\/$/, '/index.html');
        return files.has(name) ? reply(200, files.get(name), name) : reply(404);
      }
      return url.hostname === DEAD_HOST
        ? reply(502)
        : reply(200, JSON.stringify(answerCall(asObject(JSON.parse(body)))));
    },
    txt(name) {
      const [label, ...host] = name.split('.');
      return (
        files
          .get(`${host.join('.')}/${label ?? ''}.txt`)
          ?.toString()
          .trim()
          .split('\n') ?? []
      );
    },
  };
}
