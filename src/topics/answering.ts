// Does it answer? It counts as answering when its endpoint confirmed a probe.
import { askedOf } from './probed.ts';
import { type Checked, checkedRules, type Found, type Reader, type Topic } from './topic.ts';

function read({ doc }: Reader): Found<Checked> {
  const all = askedOf(doc);
  const asked = all.filter(({ isElsewhere }) => !isElsewhere);
  // The task probe goes to the agent's main endpoint every time, so it speaks for the agent where it was sent.
  const task = asked.find(({ observation }) => observation.id === 'probe-task');
  const confirmed = asked.filter(({ exchange }) => exchange.state === 'confirmed');
  // Some cards give an endpoint that speaks another protocol, and only that.
  const instead = task?.exchange.state === 'confirmed' ? undefined : task && confirmed.find(({ address }) => address);
  const probe = instead ?? task ?? confirmed[0] ?? asked[0];
  if (!probe) {
    const detail = doc.notes.find(({ code }) => code === 'not-probed')?.text;
    const text = all.length > 0 ? 'Not asked as A2A' : 'Not asked';
    return { values: [{ at: '/sections/asked', text, detail, result: 'unknown', tone: 'plain' }] };
  }
  const { name = '', exchange, observation, at } = probe;
  const { what, demanded } = observation;
  const found = (text: string, result: Checked['result'], tone: Checked['tone'], detail = what) => ({
    values: [{ at, text, detail, result, tone, observed_at: observation.at, source: observation.id }],
  });
  if (exchange.state === 'failed') return found('Did not answer', 'not_met', 'bad');
  if (exchange.state !== 'confirmed')
    return found(demanded ? `Asked for ${demanded}` : 'Asked, not confirmed', 'unknown', 'plain');
  if (instead) return found(`Confirmed as ${name.toUpperCase()}, not as A2A`, 'met', 'warn', task?.observation.what);
  const isUnguarded = asked.some((one) => one.observation.is_unguarded);
  const unguarded = isUnguarded && doc.notes.find(({ code }) => code === 'answered_without_credentials');
  return unguarded
    ? found('Confirmed without credentials', 'met', 'warn', unguarded.text)
    : found('Confirmed', 'met', 'good');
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
