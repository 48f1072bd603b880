// An A2A agent card, 0.1 to 1.0, and the variations on it that people publish.
import { Cursor } from '../../document/claim.ts';
import { CARD } from '../../document/evidence.ts';
import { blocksOfJson } from '../../prose/json-blocks.ts';
import type { Format } from '../format.ts';
import { siteLinksIn } from '../own-fields/site-links.ts';
import { endpointWarnings } from './binding-warnings.ts';
import { FLAG_RESTATEMENTS, readCard } from './claims.ts';
import { bindings, endpoints, links } from './lint/addresses.ts';
import { mediaTypes, skillIds } from './lint/content.ts';
import { members } from './lint/members.ts';
import { olderMembers } from './lint/older-members.ts';
import { requirementShapes, schemes, undefinedSchemes } from './lint/security.ts';
import { repeatedNames, secrets, signature } from './lint/trust.ts';
import { rootOfCard } from './recognise.ts';
import { SCHEME_RESTATEMENTS } from './schemes.ts';
import { keyHeader, signCard } from './signature/sign.ts';
import { verifyCard } from './signature/verify.ts';

export const a2aCard: Format = {
  source: {
    kind: CARD,
    name: 'Agent card',
    proves:
      "The operator's own description. A signature makes it attributable, not true, and nobody can be held to it.",
    couldFill: ['asked', 'sells', 'access', 'refuses', 'handling', 'standing'],
    alsoStated: {},
    prose: async ({ value }) => ({ purpose: 'card', blocks: await blocksOfJson(value) }),
    siteLinks: (source) => siteLinksIn(Cursor.over(source)),
    verify: (parsed, context) => verifyCard(parsed, { ...context, at: rootOfCard(parsed.value) }),
  },
  claims: { [CARD]: readCard },
  restatements: [...FLAG_RESTATEMENTS, ...SCHEME_RESTATEMENTS],
  notes: endpointWarnings,
  lint: [
    secrets,
    repeatedNames,
    members,
    endpoints,
    bindings,
    links,
    schemes,
    undefinedSchemes,
    requirementShapes,
    skillIds,
    olderMembers,
    mediaTypes,
    signature,
  ],
  sign: (card, options) => ({ signed: signCard(card, options.signer, keyHeader(options)) }),
};
