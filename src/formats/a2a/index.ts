// An A2A agent card, 0.1 to 1.0, and the variations on it that people publish.
import { Cursor } from '../../document/claim.ts';
import { CARD } from '../../document/evidence.ts';
import { blocksOfJson } from '../../prose/json-blocks.ts';
import type { Format } from '../format.ts';
import { siteLinksIn } from '../own-fields/site-links.ts';
import { endpointWarnings } from './binding-warnings.ts';
import { FLAG_RESTATEMENTS, readCard } from './claims.ts';
import { endpoints, mediaTypes, schemeTypes, securitySchemes, skillIds } from './lint/content.ts';
import { members, oldMembers } from './lint/members.ts';
import { secrets, signature } from './lint/trust.ts';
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
  lint: [secrets, members, skillIds, securitySchemes, schemeTypes, endpoints, oldMembers, mediaTypes, signature],
  advice: [
    [/^sells$/, 'the card', { skills: [{ id: '…', name: '…', description: '…', tags: ['…'] }] }],
    [
      /^access\.address$|^asked$/,
      'the card',
      { supportedInterfaces: [{ url: 'https://…', protocolBinding: 'JSONRPC', protocolVersion: '1.0' }] },
    ],
    [
      /^access\.schemes$/,
      'the card',
      {
        securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
        securityRequirements: [{ schemes: { bearer: { list: [] } } }],
      },
    ],
  ],
  sign: (card, options) => ({ signed: signCard(card, options.signer, keyHeader(options)) }),
};
