// Does it answer? It counts as answering when its endpoint confirmed a probe.
import { OBSERVATION } from '../document/evidence.ts';
import type { Exchange } from '../document/schema/section-parts.ts';
import { type Checked, checkedRules, type Found, type Reader, type Topic } from './topic.ts';

const witnessOf = ({ confirmed_by, failed_by, observed_by }: Exchange) => confirmed_by ?? failed_by ?? observed_by;

function read({ doc }: Reader): Found<Checked> {
  const observations = new Map(
    doc.sources.filter(({ kind }) => kind === OBSERVATION).map((source) => [source.id, source]),
  );
  const asked = (doc.sections.asked?.interfaces ?? []).flatMap(({ exchanges = [] }, outer) =>
    exchanges.flatMap((exchange, inner) => {
      const observation = observations.get(witnessOf(exchange) ?? '');
      return observation
        ? [{ state: exchange.state, observation, at: `/sections/asked/interfaces/${outer}/exchanges/${inner}` }]
        : [];
    }),
  );
  // The task probe goes to the agent's main endpoint every time, so it speaks for the agent where it was sent.
  const probe =
    asked.find(({ observation }) => observation.id === 'probe-task') ??
    asked.find(({ state }) => state === 'confirmed') ??
    asked[0];
  if (!probe) {
    const detail = doc.notes.find(({ code }) => code === 'not-probed')?.text;
    return { values: [{ at: '/sections/asked', text: 'Not asked', detail, result: 'unknown', tone: 'plain' }] };
  }
  const { state, observation, at } = probe;
  const seen = { at, detail: observation.what, observed_at: observation.at, source: observation.id };
  if (state === 'confirmed') return { values: [{ ...seen, text: 'Confirmed', result: 'met', tone: 'good' }] };
  if (state === 'failed') return { values: [{ ...seen, text: 'Did not answer', result: 'not_met', tone: 'bad' }] };
  return { values: [{ ...seen, text: 'Asked, not confirmed', result: 'unknown', tone: 'plain' }] };
}

export const answering: Topic<Checked> = {
  name: 'answers',
  question: 'Does it answer?',
  label: 'Endpoint answered',
  changes: /^asked\..*\.state$/,
  read,
  ...checkedRules('Answers when asked'),
  isWorse: ([before], [after]) => before?.result === 'met' && after?.result === 'not_met',
};
