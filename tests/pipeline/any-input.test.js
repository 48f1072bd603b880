import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkContent } from '../../src/app/checking/check.ts';
import { lintOf } from '../../src/app/checking/lint.ts';
import { lintFindingSchema } from '../../src/formats/lint-finding.ts';
import { isProblem } from '../../src/runtime/problem.ts';
import { cardFor, newSigner, serveSigned } from '../support/agents.js';
import { edited, edits, jsonValue } from '../support/edits.js';
import { fullDescriptor, fullTerms, termsWithEveryClause } from '../support/family.js';
import { lakeCard } from '../support/lake.js';
import { expectSound, fixture, useReader } from '../support/reader.js';

const { web, open, publish, paste } = useReader();
const holds = (arbitrary, runs, body) =>
  fc.assert(fc.asyncProperty(arbitrary, body), { seed: 42, numRuns: Number(process.env.PROPERTY_RUNS ?? runs) });

async function expectSoundOrRefused(host) {
  const opened = await open(host, { probing: 'none' }).catch((error) => {
    if (!isProblem(error)) throw error;
    expect(error.status).toBe(422);
    expect(error.message).toMatch(/\w+ \w+ \w+/);
  });
  if (opened?.origin !== 'assembled') return;
  await expectSound(opened);
  for (const finding of lintOf(opened) ?? []) lintFindingSchema.parse(finding);
}

test('any JSON value gives a sound document or a clear refusal', () =>
  holds(fc.oneof(fc.jsonValue(), jsonValue), 100, (value) => expectSoundOrRefused(publish(JSON.stringify(value)))));

test('so does any object with a name', () =>
  holds(edits(12), 150, (changes) =>
    expectSoundOrRefused(
      publish({
        ...edited(
          { a: { b: 1 }, c: [1], d: 1 },
          changes.filter(({ how }) => how !== 'remove'),
        ),
        name: 'A',
      }),
    ),
  ));

const older = {
  name: 'Tide Clerk',
  url: 'https://a.test/rpc',
  protocolVersion: '0.3.0',
  additionalInterfaces: [{ url: 'https://a.test/rest', transport: 'HTTP+JSON' }],
  securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } },
  security: [{ key: [] }],
  pricing: { model: 'per-call', tier: { score: 1 } },
  privacy: { retention: '30 days', region: 'eu' },
  skills: [{ id: 'tides', name: 'Tides', price_usd: 2, examples: ['Dover'] }],
};

test.each([
  ['1.0', cardFor('a.test')],
  ['0.3', older],
  ['Lake', lakeCard('a.test', newSigner())],
  ['eidos', JSON.parse(fixture('eidos/weighted.json'))],
])('so does any damage to a card of %s', (_, card) =>
  holds(edits(6), 80, (changes) => expectSoundOrRefused(publish(edited(card, changes)))),
);

test('damage to a Descriptor or terms, signed as they are, never costs the document', () => {
  const signer = newSigner();
  return holds(fc.tuple(edits(8), edits(5)), 100, async ([toDescriptor, toTerms]) => {
    const [descriptor, terms] = [
      edited(fullDescriptor, toDescriptor),
      [edited(termsWithEveryClause, toTerms), fullTerms],
    ];
    await expectSound(await open(serveSigned(web, { signer, descriptor, terms }).host, { probing: 'none' }));
  });
});

test('any damage to an AgentDoc can be checked', async () => {
  const doc = await paste(older);
  await holds(edits(10), 200, async (changes) => {
    const { ok, fail } = await checkContent(edited(doc, changes));
    expect(ok).toBe(fail.length === 0);
  });
});
