// Advice for a card's operator. It is never part of an AgentDoc.
import { webUrl } from '../addresses/web-address.ts';
import { cursorOver } from '../document/claim.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import type { Json } from '../json/values.ts';
import { versionOf } from './a2a/endpoints.ts';
import { rootOfCard } from './a2a/recognise.ts';
import { cardKeyOf, FORMATS } from './index.ts';
import { info, type LintFinding, type Rule, warning } from './lint-finding.ts';
import { silencesOf } from './silences.ts';

const OUT_OF_REACH = new Map([
  ['access.admission', 'Nothing that you can serve states this: the format keeps it in a mesh registration.'],
  [
    'shape.visibility',
    "Nothing that you can serve states this: it is worked out from other people's build and deployment records.",
  ],
]);

const ADVICE = FORMATS.flatMap(({ advice = [] }) => advice);

/** For each silence, what to publish and where. */
const silences: Rule = ({ doc }) => [
  ...doc.unread.map(({ url, why, kind }) =>
    warning('unread', '', `${url ?? kind} could not be read. ${why}`, 'Mend that source, or the link to it.'),
  ),
  ...silencesOf(doc)
    .filter(({ state }) => state === 'not_stated')
    .map(({ path, words, topic }) => {
      const [, where = 'the card', snippet = topic?.advice?.field] =
        ADVICE.find(([pattern]) => !topic?.advice && pattern.test(path)) ?? [];
      return {
        ...info('not-stated', '', `Not stated: ${words} (${path}).`, OUT_OF_REACH.get(path) ?? `Say it in ${where}.`),
        snippet: snippet === undefined ? undefined : JSON.stringify(snippet),
      };
    }),
];

const RULES = [...FORMATS.flatMap(({ lint = [] }) => lint), silences];
const SEVERITIES = ['error', 'warning', 'info'];
/** The limit is for each rule, because one mistake is often repeated in every skill. */
const MOST_FINDINGS = 200;

export function lintCard(file: Json, doc: AgentDoc): LintFinding[] {
  const card = cursorOver(file, rootOfCard(file));
  const linted = {
    card,
    doc,
    version: versionOf(card),
    home: webUrl(doc.sources.find(({ id }) => id === 'card')?.url),
    hasFixedKey: cardKeyOf(card) !== undefined,
  };
  const bySeverity = (a: LintFinding, b: LintFinding) =>
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
  return RULES.flatMap((rule) => rule(linted).sort(bySeverity).slice(0, MOST_FINDINGS)).sort(bySeverity);
}
