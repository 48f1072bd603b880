// What the official servers answer a probe, and that none of them is made to work.
import { requireBearerAuth } from '@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js';
import { describe, expect, test, vi } from 'vitest';
import { answerOf } from '../../src/topics/answer.ts';
import { answering } from '../../src/topics/answering.ts';
import { auth } from '../../src/topics/auth.ts';
import { price } from '../../src/topics/price.ts';
import { PAYEE, REQUIRES_BEARER } from '../support/agents.js';
import { endpointAt, exchange, noteCodes, source, useReader } from '../support/reader.js';
import { MCP_SERVERS, mountA2a, mountPaywall, startHost } from '../support/real-servers.js';

const { assemble } = useReader(() => ({ AGENTDOC_HOST_MAP: '', AGENTDOC_ALLOW_PRIVATE: '1' }));

const ON_BASE = { scheme: 'exact', price: '$0.05', network: 'eip155:8453', payTo: PAYEE };
const TOOLS = [
  { name: 'find_berths', description: 'Lists the free berths.', annotations: { readOnlyHint: true } },
  { name: 'cancel_booking', description: 'Cancels a booking.', annotations: { destructiveHint: true } },
];
const LISTED = [
  { name: 'find_berths', does: 'Lists the free berths.', read_only: true },
  { name: 'cancel_booking', does: 'Cancels a booking.', destructive: true },
];

const verdict = (doc) => answerOf(doc, answering).values[0];

/** No executor, tool or payment ran, and no request had credentials or a payment. */
function expectNoWork({ work, requests }) {
  expect(work).toEqual([]);
  expect(
    requests.flatMap(({ headers }) => Object.keys(headers).filter((name) => /authorization|payment|cookie/.test(name))),
  ).toEqual([]);
}

function requireToken({ app, origin }, path) {
  const resourceMetadataUrl = `${origin}/.well-known/oauth-protected-resource${path}`;
  const metadata = {
    resource: origin + path,
    authorization_servers: ['https://login.test'],
    scopes_supported: ['berths'],
  };
  app.get(new URL(resourceMetadataUrl).pathname, (_request, response) => response.json(metadata));
  const verifier = { verifyAccessToken: () => expect.unreachable('A token was sent.') };
  app.all(path, requireBearerAuth({ verifier, resourceMetadataUrl }));
}

describe('behind the x402 middleware', () => {
  test("an A2A agent's quote stands beside its claim, and a test network's money is not real money", async () => {
    const host = await startHost();
    mountPaywall(host, 'POST /a2a', [ON_BASE, { ...ON_BASE, network: 'eip155:84532' }]);
    mountA2a(host, { pricing: { amount: '0.01', currency: 'USDC' } });
    const doc = await assemble(host.origin);
    expect(answerOf(doc, price).values.map(({ text, source }) => [text, source])).toEqual([
      ['0.01 USDC', 'card'],
      ['0.05 USDC, quoted for the request that we sent', 'probe-task'],
      ['0.05 USDC (test network), quoted for the request that we sent', 'probe-task'],
    ]);
    expect(doc.sections.sells.quotes[0]).toMatchObject({ exchange: 'GetTask', atomic_amount: '50000', pay_to: PAYEE });
    expect([exchange(doc, 'GetTask').state, verdict(doc).text]).toEqual(['declared', 'Asked for payment']);
    expectNoWork(host);
  });

  test('an MCP server with no card is known by its address and its quote', async () => {
    const host = await startHost();
    mountPaywall(host, 'POST /mcp', ON_BASE);
    MCP_SERVERS['2026-07-28'](host, TOOLS);
    const doc = await assemble(`${host.origin}/mcp`);
    expect(answerOf(doc, price).values).toMatchObject([{ amount: '0.05', currency: 'USDC', quoted_for: 'tools/list' }]);
    expect(noteCodes(doc)).toContain('mcp-by-address');
    expectNoWork(host);
  });
});

describe('an A2A server whose card requires a bearer token', () => {
  test('and that enforces nothing is said to have answered one request without it', async () => {
    const host = await startHost();
    mountA2a(host, REQUIRES_BEARER);
    const doc = await assemble(host.origin);
    expect(doc.notes.find(({ code }) => code === 'answered_without_credentials').text).toMatch(
      /answered without credentials, though its card requires them.*GetTask alone/,
    );
    expect(verdict(doc)).toMatchObject({ text: 'Confirmed without credentials', tone: 'warn', result: 'met' });
    expectNoWork(host);
  });

  test('and that enforces it is said to have asked, and its challenge leads to its issuer and scopes', async () => {
    const host = await startHost();
    requireToken(host, '/a2a');
    mountA2a(host, REQUIRES_BEARER);
    const doc = await assemble(host.origin);
    expect(verdict(doc)).toMatchObject({
      text: 'Asked for credentials',
      detail: expect.stringContaining('asked for credentials, as its card says'),
    });
    expect(answerOf(doc, auth).values).toMatchObject([
      { text: 'Bearer token', source: 'card' },
      {
        text: 'OAuth 2, with tokens from https://login.test',
        source: 'oauth-resource',
        issuers: ['https://login.test'],
        scopes: ['berths'],
      },
      { schemes: ['bearer'], source: 'probe-task', is_challenge: true },
    ]);
    expect(noteCodes(doc)).not.toContain('answered_without_credentials');
    expectNoWork(host);
  });
});

describe.each(Object.keys(MCP_SERVERS))('the official MCP server of %s', (revision) => {
  test('lists its tools for an agent whose card names it', async () => {
    const host = await startHost();
    const [a2a, mcp] = [endpointAt(`${host.origin}/a2a`), endpointAt(`${host.origin}/mcp`, 'MCP', revision)];
    mountA2a(host, { supportedInterfaces: [...a2a.supportedInterfaces, ...mcp.supportedInterfaces] });
    const sessions = MCP_SERVERS[revision](host, TOOLS);
    const doc = await assemble(host.origin);
    expect(doc.sections.asked.interfaces.map(({ name }) => name)).toEqual(['a2a', 'mcp']);
    expect(['GetTask', 'tools/list', 'tools/call'].map((id) => exchange(doc, id).state)).toEqual([
      'confirmed',
      'confirmed',
      'declared',
    ]);
    expect(doc.sections.sells.tools).toMatchObject(LISTED);
    expect(doc.sections.identity.name).toBe('Tide Clerk');
    await vi.waitFor(() => expect(sessions?.size ?? 0).toBe(0));
    expectNoWork(host);
  });

  test('assembles with no card, site and all, and gives the same bytes a second time', async () => {
    const host = await startHost();
    MCP_SERVERS[revision](host, TOOLS);
    host.app.get('/llms.txt', (_request, response) => response.type('text').send('We keep your bookings for 90 days.'));
    const [doc, again] = [await assemble(`${host.origin}/mcp`), await assemble(`${host.origin}/mcp`)];
    expect(doc.subject).toEqual({ id: `${host.origin}/mcp`, name: 'Mooring Desk' });
    expect(doc.sections.sells.tools).toMatchObject(LISTED);
    expect(doc.passages).toMatchObject([{ topic: 'retention', text: 'We keep your bookings for 90 days.' }]);
    expect(verdict(doc).text).toBe('Confirmed');
    expect(source(again, 'mcp').digest).toBe(source(doc, 'mcp').digest);
    expectNoWork(host);
  });

  test('behind OAuth gives its issuer, and its tools read as unread', async () => {
    const host = await startHost();
    requireToken(host, '/mcp');
    MCP_SERVERS[revision](host, TOOLS);
    const doc = await assemble(`${host.origin}/mcp`);
    expect(answerOf(doc, auth).values[0]).toMatchObject({ schemes: ['oauth2'], issuers: ['https://login.test'] });
    expect(doc.unread).toMatchObject([
      { kind: 'agentdoc:mcp-server', affects: expect.arrayContaining(['identity', 'sells.tools']) },
    ]);
    expectNoWork(host);
  });
});
