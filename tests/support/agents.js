// Invented agents for the stand-in web.
import { canonical, digestOf } from '../../src/crypto/canonical.ts';
import { createSigner, newPrivateKey } from '../../src/crypto/signer.ts';
import { signCard } from '../../src/formats/a2a/signature/sign.ts';
import { signDescriptor } from '../../src/formats/descriptor/signature.ts';
import { signTerms } from '../../src/formats/terms/signature.ts';

let made = 0;
export const newHost = () => `agent-${++made}.test`;
export const newSigner = () => createSigner(newPrivateKey());
export const cardUrl = (host) => `https://${host}/.well-known/agent-card.json`;

export const cardFor = (host, members) => ({
  name: 'Tide Clerk',
  description: 'Looks up tide times for a harbour.',
  version: '1.0.0',
  provider: { organization: 'Harbour Office', url: `https://${host}` },
  supportedInterfaces: [{ url: `https://${host}/a2a`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
  capabilities: { streaming: false },
  defaultInputModes: ['text/plain'],
  defaultOutputModes: ['application/json'],
  skills: [{ id: 'tides', name: 'Tide times', description: 'Gives high and low water for one day.', tags: ['sea'] }],
  ...members,
});

/** A JSON-RPC endpoint that holds no task, and answers a message with `parts`. */
export const a2aEndpoint =
  (parts = [{ data: { free: true } }]) =>
  ({ body }) => {
    const { id, method } = JSON.parse(body || '{}');
    const isMessage = /send/i.test(method);
    return {
      jsonrpc: '2.0',
      id,
      ...(isMessage
        ? { result: { message: { role: 'ROLE_AGENT', parts } } }
        : { error: { code: -32001, message: 'No such task' } }),
    };
  };

export function servePlain(web, members, host = newHost()) {
  const card = cardFor(host, members);
  web.serve(cardUrl(host), card);
  web.serve(`https://${host}/a2a`, a2aEndpoint());
  return { host, url: `https://${host}`, card };
}

export const termsFor = (members) => ({
  sow: 'v1',
  version: 1,
  starts_at: null,
  parties: { provider: { owner: 'Harbour Office' }, client: null },
  scope: { offerings: ['tides'], grade: 'enforced' },
  price: {
    arrangement: 'fixed_fee',
    currency: 'XCR',
    rates: [{ offering: 'tides', per_task: 4500 }],
    grade: 'enforced',
  },
  confidentiality: { retention: { max_days: 30, grade: 'enforced' }, processed_in: ['eu'] },
  ...members,
});

/** A card, a Descriptor and terms, all signed by one key that the site publishes. Serve it again to change it. */
export function serveSigned(
  web,
  { host = newHost(), signer = newSigner(), card, descriptor, terms = [termsFor()] } = {},
) {
  const url = `https://${host}`;
  const proposals = terms.map((draft, index) => {
    const signed = signTerms(draft, signer, '2026-08-04T14:02:11Z');
    web.serve(`${url}/terms/${index}.json`, signed);
    return { url: `${url}/terms/${index}.json`, digest: digestOf(canonical(signed)) };
  });
  const extensions = [{ uri: 'https://agentsow.com/extensions/a2a-terms/v1', params: { proposals } }];
  const unsigned = cardFor(host, { capabilities: { extensions }, ...card });
  const offerings = [
    {
      id: 'tides',
      name: 'Tide times',
      inputs: [{ name: 'chart', kind: 'application/pdf', required: true }],
      outputs: [{ name: 'table', kind: 'text/csv', when: 'per_task' }],
    },
  ];
  const files = {
    card: signCard(unsigned, signer, { jku: `${url}/jwks.json` }),
    descriptor: signDescriptor(
      {
        format: 'agent-descriptor-v1',
        agent_version: unsigned.version,
        does: unsigned.description,
        acts_for: 'anyone',
        offerings,
        ...descriptor,
      },
      signer,
    ),
  };
  web.serve(cardUrl(host), files.card);
  web.serve(`${url}/.well-known/agent-descriptor.json`, files.descriptor);
  web.serve(`${url}/jwks.json`, { keys: [signer.jwk] });
  web.serve(`${url}/a2a`, a2aEndpoint());
  return { host, url, signer, files, termsUrls: proposals.map((proposal) => proposal.url) };
}

export const REQUIRES_BEARER = {
  securitySchemes: { token: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
  securityRequirements: [{ schemes: { token: { list: [] } } }],
};

export const toolNamed = (name, members) => ({
  name,
  description: `Looks up ${name}.`,
  inputSchema: { type: 'object' },
  ...members,
});

/** An MCP endpoint of 2025 with no sessions. `list` is its tools, or gives the result for a cursor. */
export const mcpEndpoint =
  (list, opening) =>
  ({ body }, response) => {
    const { id, method, params } = JSON.parse(body || '{}');
    if (id === undefined) return void response.writeHead(body ? 202 : 405).end();
    const results = {
      initialize: () => ({
        protocolVersion: '2025-06-18',
        capabilities: { tools: {} },
        serverInfo: { name: 'Mooring Desk', version: '1.0.0' },
        ...opening,
      }),
      'tools/list': () => (Array.isArray(list) ? { tools: list } : list(params?.cursor, response)),
    };
    const result = results[method]?.();
    if (response.headersSent) return undefined;
    return { jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'Method not found' } }) };
  };

export const USDC_ON_BASE = '0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913';
export const PAYEE = `0x${'1'.repeat(40)}`;

/** A 402 with an x402 version 1 body. Each offer is 0.05 USDC on Base unless it says otherwise. */
export const quoting =
  (...offers) =>
  (_request, response) => {
    const usual = { scheme: 'exact', network: 'base', asset: USDC_ON_BASE, maxAmountRequired: '50000', payTo: PAYEE };
    response.statusCode = 402;
    return { x402Version: 1, accepts: offers.map((offer) => ({ ...usual, ...offer })) };
  };
