// The sample agents, served in this process from content/samples/<host>/.
import { randomUUID } from 'node:crypto';
import { asObject, type JsonObject } from '../json/values.ts';
import { readPackageFolder } from '../runtime/package-files.ts';
import { replyWith, type Transport } from './transport.ts';

const DEAD_HOST = 'dead.sample.example';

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
        return files.has(name) ? replyWith(200, files.get(name), name) : replyWith(404);
      }
      return url.hostname === DEAD_HOST
        ? replyWith(502)
        : replyWith(200, JSON.stringify(answerCall(asObject(JSON.parse(body)))));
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
