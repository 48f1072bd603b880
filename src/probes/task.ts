// Asks an A2A endpoint for a task with a random id. That is a read, so it starts no work.
import { randomUUID } from 'node:crypto';
import { asObject, asText, isObject, type JsonObject, objectsIn } from '../json/values.ts';
import { describeStatus, isWebPage } from '../net/retrieve.ts';
import type { Fetched } from '../net/session.ts';
import { headersFor, restUrl, rpc, type Target, type Wire } from './a2a-wire.ts';
import { beforeReading, bodyOf, otherAnswer, type Outcome } from './outcome.ts';
import { isPrivate, notProbed, type Prober, recordProbe } from './probe.ts';
import { chooseTarget } from './target.ts';

const taskExchange = ({ version }: Target): string => (version === '1.0' ? 'GetTask' : 'tasks/get');

function taskRequest(target: Target): Wire {
  if (target.binding === 'JSONRPC') return rpc(target, taskExchange(target), { id: randomUUID() });
  return { url: restUrl(target, `/tasks/${randomUUID()}`), ask: { headers: headersFor(target) } };
}

function isTaskNotFound({ binding }: Target, { id }: Wire, status: number, body: JsonObject): boolean {
  const error = asObject(body.error);
  if (binding === 'JSONRPC') return error.code === -32001 && body.id === id;
  const hasReason = objectsIn(error.details).some(({ reason }) => reason === 'TASK_NOT_FOUND');
  return status === 404 && (hasReason || body.code === -32001 || error.code === -32001);
}

function refusesMethodOrVersion(body: JsonObject): boolean {
  const error = isObject(body.error) ? body.error : body;
  return (
    error.code === -32601 ||
    error.code === -32009 ||
    objectsIn(error.details).some(({ reason }) => reason === 'VERSION_NOT_SUPPORTED')
  );
}

const saysNoSuchTask = ({ message, detail, error }: JsonObject) =>
  [message, detail, error, asObject(error).message].some((text) =>
    /\btask[ _]?not[ _]?found/i.test(asText(text) ?? ''),
  );

export function taskOutcome(fetched: Fetched, target: Target, wire: Wire): Outcome {
  const reply = beforeReading(fetched);
  if (Array.isArray(reply)) return reply;
  const body = bodyOf(reply);
  if (isTaskNotFound(target, wire, reply.status, body))
    return ['confirmed', 'It answered that there is no such task, as A2A says it should.'];
  if (refusesMethodOrVersion(body)) return ['failed', `It refused that method, or A2A ${target.version}.`];
  if (reply.status === 405) return ['failed', describeStatus(405).why];
  // Some servers say it in words of their own, which is neither A2A's answer nor a bare 404.
  if (saysNoSuchTask(body)) return ['declared', "It said that there is no such task, though not in A2A's form."];
  if (reply.status === 404 || reply.status === 410)
    return ['failed', `It answered a bare HTTP ${reply.status}, not as an A2A endpoint would.`];
  if (isWebPage(reply.bytes)) return ['failed', 'It answered with a web page.'];
  return ['declared', `${otherAnswer(reply, body)}, which is not A2A's answer for an unknown task.`];
}

export const taskProber: Prober = {
  isCalledFor: (source, { main }) => source === main,
  async send(context) {
    const target = chooseTarget(context);
    if (typeof target === 'string') return notProbed(`No probe was sent: ${target}`);
    const wire = taskRequest(target);
    const fetched = await context.session.fetch(wire.url, { ...wire.ask, stayOnOrigin: true, seconds: 5 });
    if (isPrivate(fetched)) return notProbed('No probe was sent: its endpoint leads to a private address.');
    const question = {
      id: 'probe-task',
      interface: 'a2a',
      exchange: taskExchange(target),
      url: target.url,
      asked: 'for a task with a random id',
    };
    return { probes: [recordProbe(context, question, taskOutcome(fetched, target, wire))] };
  },
};
