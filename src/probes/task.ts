// Asks an A2A endpoint for a task with a random id. That is a read, so it starts no work.
import { randomUUID } from 'node:crypto';
import { leavesOf } from '../json/pointer.ts';
import { asObject, asText, isObject, type JsonObject, objectsIn, textsIn } from '../json/values.ts';
import { NetFailure } from '../net/failure.ts';
import { describeStatus, isWebPage } from '../net/retrieve.ts';
import type { Fetched, Reply } from '../net/session.ts';
import { headersFor, restUrl, rpc, type Target, type Wire } from './a2a-wire.ts';
import { beforeReading, bodyOf, GATED, otherAnswer, type Outcome } from './outcome.ts';
import { isPrivate, type Prober, recordProbe } from './probe.ts';
import { chooseTarget, LEADS_TO_PRIVATE } from './target.ts';

const taskExchange = ({ version }: Target): string => (version === '1.0' ? 'GetTask' : 'tasks/get');

type TaskWire = Wire & { task: string };

function taskRequest(target: Target): TaskWire {
  const task = randomUUID();
  if (target.binding === 'JSONRPC') return { ...rpc(target, taskExchange(target), { id: task }), task };
  return { url: restUrl(target, `/tasks/${task}`), ask: { headers: headersFor(target) }, task };
}

function isTaskNotFound({ binding }: Target, { id }: Wire, status: number, body: JsonObject): boolean {
  const error = asObject(body.error);
  if (binding === 'JSONRPC') return error.code === -32001 && body.id === id;
  const hasReason = objectsIn(error.details).some(({ reason }) => reason === 'TASK_NOT_FOUND');
  const isProblem = asText(body.type)?.endsWith('/errors/task-not-found') === true;
  return status === 404 && (hasReason || isProblem || body.code === -32001 || error.code === -32001);
}

const NO_SUCH_TASK = /\btask[ _-]?not[ _-]?found|no such task|unknown task/i;
const NOT_FOUND = /not[ _-]?found|not be found|does(?: not|n't) exist|no such task|unknown task|no task\b/i;

/** An error in any words and with any code. A router's 404 repeats the id too, though only as part of the path. */
function saysOurTaskIsMissing({ task, id }: TaskWire, { status, bytes }: Reply, body: JsonObject): boolean {
  const isError = status >= 400 || (body.error ?? null) !== null;
  if (!isError || isWebPage(bytes) || (id !== undefined && (body.id ?? id) !== id)) return false;
  const leaves =
    Object.keys(body).length > 0 ? leavesOf(body).map(([, value]) => value) : [Buffer.from(bytes).toString()];
  const texts = textsIn(leaves);
  const namesTask = (text: string) => text.replaceAll(`/tasks/${task}`, '').includes(task);
  if (texts.some((text) => namesTask(text) && NOT_FOUND.test(text))) return true;
  // Where the id stands apart, the words have to be about a task: "agent not found" may come with our request attached.
  return texts.some(namesTask) && texts.some((text) => NO_SUCH_TASK.test(text));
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
  textsIn([message, detail, error, asObject(error).message]).some((text) => NO_SUCH_TASK.test(text));

/** This comes before the status is judged, since Google's ADK says "not found" with HTTP 500. */
function confirmation(reply: Reply, target: Target, wire: TaskWire): Outcome | undefined {
  const body = bodyOf(reply);
  if (GATED.includes(reply.status) || refusesMethodOrVersion(body)) return undefined;
  if (reply.status < 500 && isTaskNotFound(target, wire, reply.status, body))
    return ['confirmed', 'It answered that there is no such task, as A2A says it should.'];
  return saysOurTaskIsMissing(wire, reply, body)
    ? ['confirmed', "It answered that there is no task with that id, though not with A2A's own error."]
    : undefined;
}

export function taskOutcome(fetched: Fetched, target: Target, wire: TaskWire): Outcome {
  const confirmed = fetched instanceof NetFailure ? undefined : confirmation(fetched, target, wire);
  const reply = confirmed ?? beforeReading(fetched);
  if (Array.isArray(reply)) return reply;
  const body = bodyOf(reply);
  if (refusesMethodOrVersion(body)) return ['failed', `It refused that method, or A2A ${target.spoken}.`];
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
    const to = 'its A2A endpoint';
    if ('why' in target) return { notSent: { to, ...target } };
    const wire = taskRequest(target);
    const fetched = await context.session.fetch(wire.url, { ...wire.ask, stayOnOrigin: true, seconds: 5 });
    if (isPrivate(fetched)) return { notSent: { to, why: LEADS_TO_PRIVATE } };
    const question = {
      id: 'probe-task',
      interface: 'a2a',
      exchange: taskExchange(target),
      url: target.url,
      asked: 'for a task with a random id',
      card: context.main,
    };
    return { probe: recordProbe(context, question, taskOutcome(fetched, target, wire), fetched) };
  },
};
