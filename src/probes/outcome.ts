// What a probe's answer shows, in a state and a sentence.
import type { State } from '../document/evidence.ts';
import { parseIfJson } from '../json/parse.ts';
import { recognisableSecret } from '../json/secrets.ts';
import { asObject, asText, type JsonObject } from '../json/values.ts';
import { NetFailure } from '../net/failure.ts';
import { describeStatus, isWebPage } from '../net/retrieve.ts';
import type { Fetched, Reply } from '../net/session.ts';
import { dataPartsIn, isTaskNotFound, refusesMethodOrVersion, type Target, type Wire } from './a2a-wire.ts';

export type Outcome = [state: State, saw: string];

const bodyOf = ({ bytes }: Reply): JsonObject => asObject(parseIfJson(bytes)?.value);

/** What both probes make of an answer before reading it. Our own limits are never held against the agent. */
function beforeReading(fetched: Fetched): Outcome | Reply {
  if (fetched instanceof NetFailure) return [fetched.kind === 'no_answer' ? 'failed' : 'declared', fetched.message];
  const { status } = fetched;
  if (status >= 500) return ['failed', describeStatus(status).why];
  if ([401, 402, 403, 429].includes(status)) return ['declared', describeStatus(status).why];
  if (status >= 300 && status < 400)
    return ['declared', `It redirects (HTTP ${status}), and a probe does not follow that.`];
  return fetched;
}

function otherAnswer({ status }: Reply, body: JsonObject): string {
  const { code } = asObject(body.error);
  return typeof code === 'number' ? `It answered with error ${code}` : `It answered HTTP ${status}`;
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

export function freeOutcome(fetched: Fetched, wire: Wire): Outcome {
  const reply = beforeReading(fetched);
  if (Array.isArray(reply)) return reply;
  const body = bodyOf(reply);
  const answer =
    reply.status < 300 && body.id === wire.id
      ? dataPartsIn(body).find(({ free }) => typeof free === 'boolean')
      : undefined;
  if (!answer)
    return [
      'declared',
      `${otherAnswer(reply, body)}, with no data part that holds "free". That form is our convention, so this counts for nothing.`,
    ];
  const whole = JSON.stringify(answer);
  return [
    'confirmed',
    `It answered ${whole.length <= 200 && !recognisableSecret(whole) ? whole : JSON.stringify({ free: answer.free })}.`,
  ];
}
