// Lake: a network of agents that trade in personal data. A Lake agent has an A2A card with an extension that holds
// its key, and its owner's domain may vouch for that key.
import { CARD } from '../../document/evidence.ts';
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import { lacking } from '../../document/section-rules.ts';
import type { Format } from '../format.ts';
import { readLake } from './claims.ts';
import { PROOF_KINDS } from './domain-proofs.ts';
import { LAKE_EXTENSION, lakeIdentity } from './identity.ts';
import { inspectLake, isLakeDocument } from './inspect/index.ts';
import { lakeLayout } from './layout.ts';
import { lakeJoining } from './lint.ts';
import { DOMAIN_PROOF, linkedDidLinks, proofLinks, whyNotFromDomain } from './proof-links.ts';

function alerts({ sections }: AgentDoc) {
  const text = "The domain that it claims publishes a proof which does not vouch for this card's key.";
  return sections.lake?.domain_proofs?.some(({ state }) => state === 'failed')
    ? [{ lead: 'A domain proof fails.', text }]
    : [];
}

function searchValues({ sections }: AgentDoc) {
  const { role, tags = [] } = sections.lake ?? {};
  return { q: tags, role: [role], tag: tags };
}

export const lake: Format = {
  recognise: isLakeDocument,
  source: {
    kind: DOMAIN_PROOF,
    name: 'Domain proof',
    proves: "Whoever controls this domain published this. It says nothing of the agent's work.",
    relation: 'names the domain that publishes',
    couldFill: ['lake.domain_proofs'],
    isNeverQuoted: true,
    whyUnreadable: whyNotFromDomain,
  },
  extension: LAKE_EXTENSION,
  links: { [CARD]: proofLinks, [DOMAIN_PROOF]: linkedDidLinks },
  claims: { [CARD]: readLake },
  restatements: PROOF_KINDS,
  cardKey: (card) => lakeIdentity(card)?.key,
  whyNoProbe: (card) =>
    lakeIdentity(card) && 'this is a Lake agent, and Lake agents log an unsigned message as an attack.',
  sections: { lake: { silences: (section) => lacking(section, 'domain_proofs') } },
  layouts: { lake: lakeLayout },
  silences: [
    {
      path: 'lake.domain_proofs',
      words: "whether its owner's domain vouches for its key",
      question: "Can you publish a proof that your domain vouches for the agent's key?",
    },
  ],
  alerts,
  searchValues,
  lint: [lakeJoining],
  inspect: inspectLake,
};
