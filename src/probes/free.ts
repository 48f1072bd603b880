// Asks an agent that declares the worker interface "Are you free?". It is the one probe that may start work.
import { randomUUID } from 'node:crypto';
import { publicAddress } from '../addresses/query.ts';
import { Cursor } from '../document/claim.ts';
import type { Probe, Source } from '../document/evidence.ts';
import { DESCRIPTOR } from '../formats/descriptor/binding-warnings.ts';
import { declaredInterfaces, INTERFACE } from '../formats/interface-definition/links.ts';
import { recognisableSecret } from '../json/secrets.ts';
import { asList, asObject, isObject, type Json, type JsonObject, objectsIn } from '../json/values.ts';
import type { Fetched } from '../net/session.ts';
import { post, restUrl, rpc, type Target, type Wire } from './a2a-wire.ts';
import { beforeReading, bodyOf, otherAnswer, type Outcome } from './outcome.ts';
import { isPrivate, type Prober, recordProbe } from './probe.ts';
import { chooseTarget } from './target.ts';

const WORKER = 'interface-worker';
const COOLDOWN_MS = 10 * 60 * 1000;

function freeRequest(target: Target): Wire {
  const [text, data, messageId] = ['Are you free?', { interface: WORKER, exchange: 'free' }, randomUUID()];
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
function dataPartsIn(body: JsonObject): JsonObject[] {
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

function freeOutcome(fetched: Fetched, wire: Wire): Outcome {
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

/** An interface that is declared by address is known to be the worker's only once its definition is read. */
function declaresWorker(source: Source): boolean {
  if (source.entry.kind === INTERFACE) return asObject(source.value).interface === WORKER;
  return (
    source.entry.kind === DESCRIPTOR && declaredInterfaces(Cursor.over(source)).some(({ value }) => value === WORKER)
  );
}

export const freeProber: Prober = {
  isCalledFor: declaresWorker,
  async send(context) {
    const { session, probing, cooldown } = context;
    const target = chooseTarget(context);
    if ('why' in target) return {};
    const key = `free ${publicAddress(target.url)} ${target.tenant ?? ''}`;
    const now = context.now();
    if (probing !== 'both' || !(await cooldown.reserve(key, new Date(now.getTime() + COOLDOWN_MS), now))) {
      const earlier = await cooldown.recall(key, now);
      if (earlier) return { probe: JSON.parse(earlier) as Probe };
      const why =
        probing === 'both'
          ? 'it goes to an endpoint at most once in ten minutes'
          : 'a feed or a comparison never sends it';
      const text = `"Are you free?" was not asked: it may cost the agent a model call, so ${why}.`;
      return { notes: [{ code: 'not-probed', section: 'asked', text }] };
    }
    const wire = freeRequest(target);
    const fetched = await session.fetch(wire.url, { ...wire.ask, stayOnOrigin: true });
    if (isPrivate(fetched)) return {};
    const question = {
      id: 'probe-free',
      interface: WORKER,
      exchange: 'free',
      url: target.url,
      asked: '"Are you free?"',
      card: context.main,
    };
    const probe = recordProbe(context, question, freeOutcome(fetched, wire), fetched);
    await cooldown.record(key, JSON.stringify(probe));
    return { probe };
  },
};
