// Members that the card's version no longer reads. One is a fault only while its successor is missing, because a card
// may keep it for older clients.
import type { Cursor } from '../../../document/claim.ts';
import { isEmpty, type JsonObject } from '../../../json/values.ts';
import { type Linted, type LintFinding, type Rule, warning } from '../../lint-finding.ts';
import { endpointsOf } from '../endpoints.ts';
import { requirementsOf } from '../schemes.ts';
import { credentialsAdvice } from './scheme-shapes.ts';

/** The endpoints that a card gives in any form, as A2A 1.0 lists them. */
export function interfacesOf({ card, site }: Linted): JsonObject[] {
  const known = endpointsOf(card).flatMap(({ address, a2a }) =>
    a2a
      ? [{ url: address.value, protocolBinding: a2a.binding ?? 'JSONRPC', protocolVersion: a2a.stated ?? '1.0' }]
      : [],
  );
  return known.length > 0
    ? known.slice(0, 10)
    : [{ url: `${site}/a2a`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }];
}

function ignored({ version }: Linted, old: Cursor, fix: string, snippet: JsonObject): LintFinding[] {
  const message = `A2A ${version} clients ignore "${old.key}".`;
  return isEmpty(old.value) ? [] : [warning('older-member', old.pointer, message, fix, snippet)];
}

export const olderMembers: Rule = (linted) => {
  const { card, version } = linted;
  if (version === '0.1') return [];
  const { fix, snippet } = credentialsAdvice(linted);
  const saysAuth = !isEmpty(card.get('securitySchemes').value) || requirementsOf(card).length > 0;
  const extended = card.get('supportsAuthenticatedExtendedCard');
  const losesExtended =
    version === '1.0' && extended.value === true && !card.get('capabilities').get('extendedAgentCard').exists;
  return [
    ...(saysAuth ? [] : ignored(linted, card.get('authentication'), fix, snippet)),
    ...(losesExtended ? ignored(linted, extended, 'Add this to capabilities.', { extendedAgentCard: true }) : []),
  ];
};
