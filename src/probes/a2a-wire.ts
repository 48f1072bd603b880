// The two probes as each A2A version and binding spells them.
import { randomUUID } from 'node:crypto';
import { withoutTrailingSlashes } from '../addresses/web-address.ts';
import type { A2aVersion } from '../formats/a2a/endpoints.ts';
import { asList, asObject, isObject, type Json, type JsonObject, objectsIn } from '../json/values.ts';
import type { Ask } from '../net/session.ts';

export interface Target {
  url: URL;
  version: A2aVersion;
  binding: 'JSONRPC' | 'HTTP+JSON';
  tenant?: string;
  /** Extensions that the card requires of every caller. */
  extensions: string[];
}

export interface Wire {
  url: URL;
  ask: Ask;
  /** The JSON-RPC id that a reply must repeat. */
  id?: string;
}

function headersFor({ version, extensions }: Target): Record<string, string> {
  const asked = extensions
    .filter((uri) => /^[\x21-\x2b\x2d-\x7e]{1,300}$/.test(uri))
    .slice(0, 10)
    .join(', ');
  const isCurrent = version === '1.0';
  return {
    'a2a-version': isCurrent ? '1.0' : '0.3',
    ...(asked && { [isCurrent ? 'a2a-extensions' : 'x-a2a-extensions']: asked }),
  };
}

function post(target: Target, url: URL, body: JsonObject): Wire {
  return {
    url,
    ask: {
      method: 'POST',
      headers: { ...headersFor(target), 'content-type': 'application/json' },
      body: JSON.stringify(body),
    },
  };
}

function rpc(target: Target, method: string, params: JsonObject): Wire {
  const id = randomUUID();
  const tenant = target.version === '1.0' ? target.tenant : undefined;
  return { ...post(target, target.url, { jsonrpc: '2.0', id, method, params: { ...params, tenant } }), id };
}

function restUrl({ url, version, tenant }: Target, path: string): URL {
  const tenantPrefix = tenant ? `/${encodeURIComponent(tenant)}` : '';
  const prefix = version === '1.0' ? tenantPrefix : '/v1';
  return Object.assign(new URL(url), { pathname: withoutTrailingSlashes(url.pathname) + prefix + path });
}

export const taskExchange = ({ version }: Target): string => (version === '1.0' ? 'GetTask' : 'tasks/get');

/** Asks for a task that cannot exist, which is a read and starts no work. */
export function taskRequest(target: Target): Wire {
  if (target.binding === 'JSONRPC') return rpc(target, taskExchange(target), { id: randomUUID() });
  return { url: restUrl(target, `/tasks/${randomUUID()}`), ask: { headers: headersFor(target) } };
}

export function isTaskNotFound({ binding }: Target, { id }: Wire, status: number, body: JsonObject): boolean {
  const error = asObject(body.error);
  if (binding === 'JSONRPC') return error.code === -32001 && body.id === id;
  const hasReason = objectsIn(error.details).some(({ reason }) => reason === 'TASK_NOT_FOUND');
  return status === 404 && (hasReason || body.code === -32001 || error.code === -32001);
}

export function refusesMethodOrVersion(body: JsonObject): boolean {
  const error = isObject(body.error) ? body.error : body;
  return (
    error.code === -32601 ||
    error.code === -32009 ||
    objectsIn(error.details).some(({ reason }) => reason === 'VERSION_NOT_SUPPORTED')
  );
}

export function freeRequest(target: Target): Wire {
  const [text, data, messageId] = ['Are you free?', { interface: 'interface-worker', exchange: 'free' }, randomUUID()];
  const current = { messageId, role: 'ROLE_USER', parts: [{ text }, { data }] };
  if (target.binding === 'HTTP+JSON') {
    const message =
      target.version === '1.0' ? current : { messageId, role: 'ROLE_USER', content: [{ text }, { data: { data } }] };
    return post(target, restUrl(target, '/message:send'), { message });
  }
  if (target.version === '1.0') return rpc(target, 'SendMessage', { message: current });
  if (target.version === '0.1') {
    return rpc(target, 'tasks/send', {
      id: randomUUID(),
      message: {
        role: 'user',
        parts: [
          { type: 'text', text },
          { type: 'data', data },
        ],
      },
    });
  }
  const message = {
    kind: 'message',
    messageId,
    role: 'user',
    parts: [
      { kind: 'text', text },
      { kind: 'data', data },
    ],
  };
  return rpc(target, 'message/send', { message, configuration: { blocking: true } });
}

/** The data parts of a reply: in a message, in a task's status, or in its artifacts. */
export function dataPartsIn(body: JsonObject): JsonObject[] {
  const result = asObject(body.result ?? body);
  const task = asObject(result.task ?? result);
  const holders: (Json | undefined)[] = [
    result.message ?? result.msg ?? result,
    asObject(task.status).message,
    ...asList(task.artifacts),
  ];
  return holders
    .flatMap((holder) => objectsIn(asObject(holder).parts ?? asObject(holder).content))
    .flatMap(({ data }) => (isObject(data) ? [isObject(data.data) && !('free' in data) ? data.data : data] : []));
}
