// For each silence, what to publish and where.
import type { Json } from '../../../json/values.ts';
import { silencesOf } from '../../../topics/silences.ts';
import { info, type Rule, warning } from '../../lint-finding.ts';

const DESCRIPTOR = 'your Descriptor, at /.well-known/agent-descriptor.json (agentdoc init drafts one)';
const TERMS = "signed terms, linked from the card's terms extension or the Descriptor's price_ref";
const DATA_USE = "a data-use file, linked from the Descriptor's handling_ref";
const CARD = 'the card';
const triggers = { triggers: { events: [], schedules: [], sets_own: false, contacts: [] } };

/** The snippets show the shape; their values are placeholders. */
const ADVICE: [path: RegExp, where: string, snippet: Json][] = [
  [/^handling\.retention/, TERMS, { confidentiality: { retention: { max_days: 30, grade: 'recorded' } } }],
  [/^handling\.processed_in/, TERMS, { confidentiality: { processed_in: ['eu'] } }],
  [/^handling\.promises/, TERMS, { confidentiality: { promises: { no_training: true, grade: 'recorded' } } }],
  [/^handling\.processors/, TERMS, { confidentiality: { processors: [{ service: '…', purpose: '…' }] } }],
  [/^handling\.(memory|learns_from)/, DATA_USE, { memory: 'remembers-across-jobs', learns_from: 'each-caller' }],
  [
    /^sells\..*price$/,
    TERMS,
    {
      price: {
        arrangement: 'fixed_fee',
        currency: 'EUR',
        rates: [{ offering: '…', per_task: 100 }],
        grade: 'recorded',
      },
    },
  ],
  [/^sells$/, CARD, { skills: [{ id: '…', name: '…', description: '…', tags: ['…'] }] }],
  [
    /^access\.address$|^asked$/,
    CARD,
    { supportedInterfaces: [{ url: 'https://…', protocolBinding: 'JSONRPC', protocolVersion: '1.0' }] },
  ],
  [
    /^access\.schemes$/,
    CARD,
    {
      securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
      securityRequirements: [{ schemes: { bearer: { list: [] } } }],
    },
  ],
  [/^asked\./, DESCRIPTOR, { interfaces: ['https://…/your-interface.json'] }],
  [/^refuses$/, DESCRIPTOR, { refusals: '…', escalates: ['…'] }],
  [/^reaches$/, DESCRIPTOR, { systems: [{ name: '…', access: 'read', needs: '…' }] }],
  [/^identity\.acts_for$/, DESCRIPTOR, { acts_for: 'anyone' }],
  [/^triggers/, DESCRIPTOR, triggers],
  [/^leaves$/, DESCRIPTOR, { records: [{ name: '…', when: 'per_task' }] }],
  [/^shape\.interaction$/, DESCRIPTOR, { interaction: 'service' }],
  [/^configs/, DESCRIPTOR, { run_config: { settings: [], tested_models: ['…'] } }],
  [/^role$/, DESCRIPTOR, { role: 'role-…' }],
  [
    /^standing$/,
    "the card's capabilities.extensions, once a bureau reports on you",
    {
      uri: 'https://agentreputations.com/extensions/a2a-reputation/v1',
      params: { bureaus: [{ bureau: 'https://…', subject: '…' }] },
    },
  ],
  [
    /^lake\.domain_proofs$/,
    'https://<ownerDomain>/.well-known/did.json',
    { id: 'did:web:…', assertionMethod: [{ id: '#key', publicKeyJwk: '…' }] },
  ],
];

const OUT_OF_REACH = new Map([
  ['access.admission', 'Nothing that you can serve states this: the format keeps it in a mesh registration.'],
  [
    'shape.visibility',
    "Nothing that you can serve states this: it is worked out from other people's build and deployment records.",
  ],
]);

export const silences: Rule = ({ doc }) => [
  ...doc.unread.map(({ url, why, kind }) =>
    warning('unread', '', `${url ?? kind} could not be read. ${why}`, 'Mend that source, or the link to it.'),
  ),
  ...silencesOf(doc)
    .filter(({ state }) => state === 'not_stated')
    .map(({ path, words }) => {
      const [, where, snippet] = ADVICE.find(([pattern]) => pattern.test(path)) ?? [];
      const fix = OUT_OF_REACH.get(path) ?? `Say it in ${where ?? CARD}.`;
      return {
        ...info('not-stated', '', `Not stated: ${words} (${path}).`, fix),
        snippet: snippet === undefined ? undefined : JSON.stringify(snippet),
      };
    }),
];
