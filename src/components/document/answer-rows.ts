// The first screen: one row for each question.
import { webUrl } from '../../addresses/web-address.ts';
import { cautionsOn } from '../../comparison/cells.ts';
import { KEY_SET, OBSERVATION } from '../../document/evidence.ts';
import type { AgentDoc, SourceEntry } from '../../document/schema/agentdoc.ts';
import { isWithin } from '../../json/pointer.ts';
import type { Attribution, Mark } from '../../presentation/attribution.ts';
import type { Badge } from '../../presentation/line.ts';
import { answerOf, type AnswerState, type CitedValue, STATE_NAMES, summaryOf } from '../../topics/answer.ts';
import { CHECKS, QUESTIONS } from '../../topics/index.ts';
import type { Checked, Topic } from '../../topics/topic.ts';
import { clipped, counted, timeInWords } from '../../words/text.ts';

/** One thing that a row says, which can be traced to its source. */
export interface Said {
  text: string;
  at: string;
  mark?: Mark;
  /** For a quotation: the heading that it stands under. */
  heading?: string;
  /** The host that published it, where that is not the agent's own site. */
  otherHost?: string;
  isQuoted?: boolean;
}

export interface AnswerRow {
  id: string;
  question: string;
  state: AnswerState;
  badge?: Badge;
  /** What is shown at once, and what opens on request. */
  leading: Said[];
  more: Said[];
  note?: string;
  caution?: string;
  /** Where a source that could not be read is. */
  link?: string;
}

const MOST_VALUES = 40;
const MOST_SOURCES = 3;

function checkRow(topic: Topic<Checked>, attribution: Attribution): AnswerRow {
  const { state, values } = answerOf(attribution.doc, topic);
  const [value] = values;
  const { text = 'Not said', tone = 'plain', observed_at: at, detail } = value ?? {};
  const badge = attribution.said(at ? `${text}, ${timeInWords(at)}` : text, tone);
  // Bad news has its reason in a notice just above, and a probe that went well is told in full under its exchange.
  const note = tone === 'bad' || (at && tone === 'good') ? undefined : detail;
  return { id: `answer-${topic.name}`, question: topic.question, state, badge, leading: [], more: [], note };
}

function questionRow(topic: Topic, attribution: Attribution): AnswerRow {
  const { doc } = attribution;
  const { state, values, passages, unread, unlisted } = answerOf(doc, topic);
  const row = { id: `answer-${topic.name}`, question: topic.question, state };
  const markOf = ({ source, signed, pointer }: CitedValue) =>
    source ? attribution.markFor(source, signed ?? false, pointer) : undefined;
  const quoted = passages.slice(0, 5).map(({ text, heading, at, source, pointer }): Said => {
    const { signature, uncovered = [], url, host = 'own-site' } = attribution.source(source) ?? {};
    const isSigned =
      signature === 'verified' && pointer !== undefined && !uncovered.some((gap) => isWithin(pointer, gap));
    return {
      text: clipped(text, 600),
      heading,
      at,
      otherHost: host === 'own-site' ? undefined : webUrl(url)?.host,
      isQuoted: true,
      mark: attribution.markFor(source, isSigned, pointer),
    };
  });
  const [lost] = unread;
  if (state === 'in_prose') {
    const caution = lost && `${counted(unread.length, 'other source')} could not be read`;
    return { ...row, leading: quoted.slice(0, 1), more: quoted.slice(1), caution };
  }
  if (state !== 'stated') {
    const text = unlisted ? 'Not in this document' : STATE_NAMES[state];
    return {
      ...row,
      badge: { text, tone: state === 'unread' ? 'plain' : 'warn' },
      leading: [],
      more: [],
      note: lost?.why,
      link: webUrl(lost?.url)?.href,
    };
  }
  // Where sources disagree, each is shown.
  const bySource = [...Map.groupBy(values, ({ source }) => source).values()].flatMap((same) => {
    const weakest = same.find(({ signed }) => !signed) ?? same[0];
    const seenAt = attribution.source(weakest?.source)?.at;
    const text = clipped(summaryOf(topic, same), 600) + (seenAt ? `, ${timeInWords(seenAt)}` : '');
    return weakest ? [{ text, at: weakest.at, mark: markOf(weakest), isSeen: seenAt !== undefined }] : [];
  });
  const leading = [...Map.groupBy(bySource, ({ text }) => text).values()]
    .flatMap((same) => same.slice(0, 1))
    // What was seen is always shown beside what is claimed.
    .filter(({ isSeen }, index) => isSeen || index < MOST_SOURCES);
  const isAllSaid = values.every(({ text }) => leading.some((one) => one.text.includes(text)));
  const each = (isAllSaid ? [] : values.slice(0, MOST_VALUES)).map((value) => ({
    text: clipped(value.text, 600),
    at: value.at,
    mark: markOf(value),
  }));
  return { ...row, leading, more: [...each, ...quoted], caution: cautionsOn(doc, topic) };
}

export const answerRows = (attribution: Attribution): AnswerRow[] => [
  ...CHECKS.map((topic) => checkRow(topic, attribution)),
  ...QUESTIONS.map((topic) => questionRow(topic, attribution)),
];

/** The sources that are the agent's or were seen of it. Our own list of A2A's operations is neither. */
export const countedSources = ({ sources }: AgentDoc): SourceEntry[] =>
  sources.filter(({ published_by }) => !published_by);

export const placesInWords = ({ length }: unknown[]): string =>
  `the ${length === 1 ? 'one place' : `${length} places`} read`;

export const placesRead = (doc: AgentDoc): SourceEntry[] =>
  countedSources(doc).filter(({ kind, not_used }) => kind !== OBSERVATION && kind !== KEY_SET && !not_used);
