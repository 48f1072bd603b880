// The first screen's answers.
import { cautionsOn } from '../../comparison/cells.ts';
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import type { Attribution } from '../../presentation/attribution.ts';
import type { Badge } from '../../presentation/line.ts';
import { answerOf, STATE_NAMES, summaryOf } from '../../topics/answer.ts';
import { CHECKS, QUESTIONS } from '../../topics/index.ts';
import type { Checked, Topic } from '../../topics/topic.ts';
import { timeInWords } from '../../words/text.ts';

export interface Glance {
  label: string;
  href: string;
  badge?: Badge;
  text?: string;
  note?: string;
}

function checked(doc: AgentDoc, topic: Topic<Checked>, attribution: Attribution): Glance {
  const [value] = answerOf(doc, topic).values;
  const note = [value?.observed_at && timeInWords(value.observed_at), value?.detail].filter(Boolean).join('. ');
  return {
    label: topic.question,
    href: '#sources',
    badge: attribution.said(value?.text ?? 'Not said', value?.tone ?? 'plain'),
    note,
  };
}

function asked(doc: AgentDoc, topic: Topic): Glance {
  const { state, values, passages } = answerOf(doc, topic);
  const { question: label, silence } = topic;
  if (state !== 'stated')
    return { label, href: '#not-stated', badge: { text: STATE_NAMES[state], tone: 'warn' }, note: passages[0]?.text };
  return {
    label,
    href: `#${silence?.path.split('.')[0] ?? ''}`,
    text: summaryOf(topic, values),
    note: cautionsOn(doc, topic),
  };
}

export const glanceOf = (doc: AgentDoc, attribution: Attribution): Glance[] => [
  ...CHECKS.map((topic) => checked(doc, topic, attribution)),
  ...QUESTIONS.map((topic) => asked(doc, topic)),
];
