// An email that quotes what was found, and asks only the rest.
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import { kindInWords } from '../../formats/labels.ts';
import type { Silence } from '../../formats/silences.ts';
import { answerOf } from '../../topics/answer.ts';
import { answering } from '../../topics/answering.ts';
import { escapeInvisible } from '../../words/invisible.ts';
import { counted } from '../../words/text.ts';
import { placesRead } from './answer-rows.ts';
import { headingOf } from './heading.ts';

const MOST_QUESTIONS = 30;

function troubles(doc: AgentDoc): string[] {
  const [asked] = answerOf(doc, answering).values;
  return [
    ...doc.sources
      .filter(({ signature }) => signature === 'failed')
      .slice(0, 5)
      .map(
        ({ kind, url, why = '' }) =>
          `The signature on your ${kindInWords(kind).name.toLowerCase()}${url ? ` at ${url}` : ''} does not match. ${why} Is this the version that you published?`,
      ),
    ...(asked?.result === 'not_met' ? [`Its endpoint did not answer us. ${asked.detail ?? ''} Is it in service?`] : []),
  ];
}

export function vendorEmail(doc: AgentDoc, silences: Silence[], permalink: string | undefined): string | undefined {
  const { name } = headingOf({ doc });
  const urlOf = (id: string) => doc.sources.find((source) => source.id === id)?.url ?? id;
  const open = silences.filter(({ topic, path, state }) => (topic ? state !== 'in_prose' : path.endsWith('.price')));
  const questions = [
    ...troubles(doc),
    ...open.slice(0, MOST_QUESTIONS).map(({ topic, question }) => {
      const [lost] = topic ? answerOf(doc, topic).unread : [];
      return lost ? `${question} (${lost.url ?? 'One of your sources'} may say, and we could not read it.)` : question;
    }),
  ];
  const found = silences.flatMap(({ topic, words, state }) => {
    const [passage] = topic && state === 'in_prose' ? answerOf(doc, topic).passages : [];
    return passage ? [`- On ${words}, ${urlOf(passage.source)} says: "${passage.text.replaceAll('\n', ' ')}"`] : [];
  });
  if (questions.length === 0) return undefined;
  const paragraphs = [
    `Subject: Questions about ${name}`,
    `We are considering ${name}. We read the ${counted(placesRead(doc).length, 'source')} that we could find for it, and these questions remain:`,
    questions.map((question, index) => `${index + 1}. ${question}`).join('\n'),
    ...(found.length > 0
      ? [`We did find the following, and will rely on it unless you tell us otherwise:\n${found.join('\n')}`]
      : []),
    ...(permalink ? [`What we read is recorded at ${permalink}`] : []),
  ];
  return escapeInvisible(paragraphs.join('\n\n'));
}
