// Advice for a card's operator. It is never part of an AgentDoc.
import { isPrivateHost, webUrl } from '../addresses/web-address.ts';
import { type Cursor, cursorOver } from '../document/claim.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import type { Parsed } from '../json/parse.ts';
import { type A2aVersion, mainEndpoint, versionOf } from './a2a/endpoints.ts';
import { rootOfCard } from './a2a/recognise.ts';
import { cardKeyOf, FORMATS } from './index.ts';
import type { LintFinding } from './lint-finding.ts';
import { openQuestions } from './lint-questions.ts';
import { otherSilences, unreadSources } from './lint-sources.ts';

const RULES = [openQuestions, ...FORMATS.flatMap(({ lint = [] }) => lint), unreadSources, otherSilences];
const SEVERITIES = ['error', 'warning', 'info'];
/** The limit is for each rule, because one mistake is often repeated in every skill. */
const MOST_FINDINGS = 200;

/** It is printed in commands, so a host with any character that a shell would act on is passed over. */
function siteOf(card: Cursor, home: URL | undefined): string {
  const known = [home, webUrl(mainEndpoint(card)?.address.value), webUrl(card.get('provider').get('url').value)];
  const host = known.find((url) => url && !isPrivateHost(url) && /^[\w.:-]{1,260}$/.test(url.host))?.host;
  return `https://${host ?? 'your.site'}`;
}

/** An `authentication` of the operator's own making does not make a card 0.1. */
function versionToJudgeBy(card: Cursor): A2aVersion {
  const version = versionOf(card);
  const showsFirst = card.get('protocolVersion').exists || card.get('authentication').get('schemes').exists;
  return version === '0.1' && !showsFirst ? '0.2' : version;
}

export function lintCard({ value: file, text }: Parsed, doc: AgentDoc): LintFinding[] {
  const card = cursorOver(file, rootOfCard(file));
  const home = webUrl(doc.sources.find(({ id }) => id === 'card')?.url);
  const linted = {
    card,
    text,
    doc,
    version: versionToJudgeBy(card),
    home,
    site: siteOf(card, home),
    hasFixedKey: cardKeyOf(card) !== undefined,
  };
  const bySeverity = (a: LintFinding, b: LintFinding) =>
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
  return RULES.flatMap((rule) => rule(linted).sort(bySeverity).slice(0, MOST_FINDINGS)).sort(bySeverity);
}
