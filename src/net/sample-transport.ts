// The sample agents, served in this process from content/samples/<host>/.
import { randomUUID } from 'node:crypto';
import { asObject, asText, type JsonObject, memberOf } from '../json/values.ts';
import { readPackageFolder } from '../runtime/package-files.ts';
import { replyWith, type Transport } from './transport.ts';

const DEAD_HOST = 'dead.sample.example';

/** An endpoint is an A2A 1.0 one that is always free, unless `<its path>.results.json` gives its results by method. */
const a2aResults = (): JsonObject => ({
  SendMessage: { message: { messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ data: { free: true } }] } },
});

function answerCall({ id, method }: JsonObject, results: JsonObject): JsonObject {
  const result = memberOf(results, asText(method) ?? '');
  const error =
    method === 'GetTask' ? { code: -32001, message: 'Task not found' } : { code: -32601, message: 'Method not found' };
  return { jsonrpc: '2.0', id, ...(result ? { result } : { error }) };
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
      if (url.hostname === DEAD_HOST) return replyWith(502);
      const call = asObject(JSON.parse(body));
      const listed = files.get(`${url.hostname}${url.pathname}.results.json`);
      const results = listed ? asObject(JSON.parse(listed.toString())) : a2aResults();
      return call.id === undefined ? replyWith(202) : replyWith(200, JSON.stringify(answerCall(call, results)));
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
