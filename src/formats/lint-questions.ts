// For each of a buyer's questions that has no plain answer, the ways to give one, from the simplest to the signed.
import { childPointer } from '../json/pointer.ts';
import { isObject, type JsonObject } from '../json/values.ts';
import { answerOf } from '../topics/answer.ts';
import { QUESTIONS } from '../topics/index.ts';
import type { Question } from '../topics/topic.ts';
import { extensionsOf } from './a2a/extensions.ts';
import { credentialsAdvice } from './a2a/lint/scheme-shapes.ts';
import { info, type Linted, type LintFinding, remedy, type Rule } from './lint-finding.ts';

/** A field may stand anywhere in a card, but only an extension's params are kept and signed by every official SDK. */
function fieldAdvice({ card, site }: Linted, field: JsonObject) {
  const params = extensionsOf(card)
    .find((one) => one.get('uri').text()?.value.endsWith('/answers'))
    ?.get('params');
  if (params && isObject(params.value)) {
    const pointer = childPointer(params.pointer, Object.keys(field).join());
    return { pointer, fix: `Add this to ${params.pointer}, with your own values.`, snippet: field };
  }
  return {
    pointer: `${card.get('capabilities').get('extensions').pointer}/-`,
    fix: 'Add this to the list capabilities.extensions, with your own values. The uri is only a name, and nothing has to be served there.',
    snippet: { uri: `${site}/answers`, params: field },
  };
}

function whatIsOpen({ doc }: Linted, topic: Question): [rule: string, message: string] | undefined {
  const { state, doubts } = answerOf(doc, topic);
  const words = topic.silence?.words ?? topic.name;
  if (state === 'not_stated') return ['not-stated', `Nothing says ${words}.`];
  if (state === 'unread') return ['not-stated', `Nothing that could be read says ${words}.`];
  if (state === 'in_prose' && topic.requirement)
    return ['in-prose', `Only prose says ${words}, and prose meets no buyer's requirement.`];
  const isInPart = doubts.length > 0 && doc.not_stated.some((path) => topic.advice.endsInPart?.test(path));
  return isInPart ? ['stated-in-part', `Only some offerings say ${words}.`] : undefined;
}

function adviceOn(linted: Linted, topic: Question): LintFinding[] {
  const [rule, message] = whatIsOpen(linted, topic) ?? [];
  if (!rule || !message) return [];
  const { field, page, signed } = topic.advice;
  const { pointer, fix, snippet } = field ? fieldAdvice(linted, field) : credentialsAdvice(linted);
  const link = remedy("If a page of yours already says it, link to that page in an extension's params.", {
    [page.field]: linted.site + page.path,
  });
  return [
    {
      ...info(rule, pointer, message, fix, snippet),
      topic: topic.name,
      ...(rule === 'not-stated' && { link }),
      ...(signed && { signed: remedy(`Say it in ${signed[0]}.`, signed[1]) }),
    },
  ];
}

export const openQuestions: Rule = (linted) => QUESTIONS.flatMap((topic) => adviceOn(linted, topic));
