// Which changes are worse for a buyer, and how each is put in words.
import { expect, test } from 'vitest';
import { changeInWords } from '../../src/changes/change.ts';
import { diffDocuments } from '../../src/changes/index.ts';
import { cardFor, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { useReader } from '../support/reader.js';

const { web, assemble } = useReader();
const compared = (doc) => ({ doc, original: doc });

async function linesAcross(host, edit) {
  const before = await assemble(host);
  edit();
  return (await diffDocuments(compared(before), compared(await assemble(host)))).map(changeInWords);
}

const costing = (amount, currency = 'USD') => ({ pricing: { amount, currency, per: 'call' } });
const skill = (id, amount, name = id) => ({ id, name, description: 'Works.', tags: [], ...costing(amount) });
const said = (description) => ({ description });

test.each([
  [costing(0.05), costing(5), ['Changed (worse): Price: was 0.05 USD per call; now 5 USD per call']],
  [costing(5), costing(0.05), ['Changed: Price: was 5 USD per call; now 0.05 USD per call']],
  [costing(5), costing(5, 'EUR'), ['Changed (worse): Price: was 5 USD per call; now 5 EUR per call']],
  [costing(5), costing(0), ['Changed: Price: was 5 USD per call; now Free']],
  [costing(5), {}, ['Withdrawn (worse): Price: 5 USD per call']],
  [{}, costing(5), ['Added: Price: 5 USD per call']],
  [
    { skills: [skill('ebb', 2), skill('flow', 2)] },
    { skills: [skill('ebb', 1), skill('flow', 3)] },
    [/^Changed \(worse\): Price: was 2 USD.*now 3 USD per call, for flow/, /^Changed: Price: .*for ebb$/],
  ],
  [
    { skills: [skill('ebb', 2)] },
    { skills: [skill('ebb', 3, 'Ebb Pro')] },
    [/^Changed \(worse\): Price/, /^Changed: Name/],
  ],
  [{ skills: [] }, { skills: [skill('ebb', 2)] }, ['Added: Offering "ebb": Works.; 2 USD per call, for ebb']],
  [{ dataRetention: '30 days' }, { dataRetention: '10 years' }, [/^Changed \(worse\): Retention: .*30 days.*10 years/]],
  [{ dataRetention: '1 year' }, { dataRetention: '30 days' }, [/^Changed: Retention/]],
  [
    { dataRetention: '30 days' },
    { dataRetention: 'it depends on the plan' },
    [/^Withdrawn \(worse\): Retention/, /^Added.*it depends/],
  ],
  [{ dataResidency: ['eu'] }, { dataResidency: ['eu', 'cn'] }, ['Changed (worse): Region: was eu; now eu; cn']],
  [{ dataResidency: ['eu', 'us'] }, { dataResidency: ['de'] }, [/^Changed: Region/]],
  [{ usedForTraining: false }, { usedForTraining: true }, [/^Changed \(worse\): Training: was No.*now Yes/]],
  [{ usedForTraining: true }, { usedForTraining: false }, [/^Changed: Training/]],
  [{ limitations: ['No rivers.', 'No lakes.'] }, { limitations: ['No rivers.'] }, [/^Changed \(worse\): Refusals/]],
  [{ crew: 4 }, {}, ['Withdrawn: Also stated: crew: 4']],
  [
    said('Gives tides. We keep your uploads for 30 days.'),
    said('Gives tides. We keep your uploads for 3,650 days.'),
    [/^Changed: Description: was "Gives.*now "Gives.* \("30" became "3,650"\)$/],
  ],
  [said('Gives tides. We never store your data.'), said('Gives tides.'), [/^Changed \(worse\): Description/]],
  [
    said(`${'Gives tides. '.repeat(300)}In Kent.`),
    said(`${'Gives tides. '.repeat(300)}In Fife.`),
    [/"Kent" became "Fife"/],
  ],
])('a card edit (%#)', async (before, after, expected) => {
  const { host } = servePlain(web, before);
  const lines = await linesAcross(host, () => servePlain(web, after, host));
  expect(lines).toEqual(expected.map((line) => (typeof line === 'string' ? line : expect.stringMatching(line))));
});

test('signed terms are put with their units and offerings, and what is worse leads', async () => {
  const agent = serveSigned(web);
  const terms = termsFor({
    price: { ...termsFor().price, rates: [{ offering: 'tides', per_task: 40 }] },
    confidentiality: {
      retention: { max_days: 3650, grade: 'enforced' },
      processed_in: ['eu'],
      processors: [{ service: 'Model API', purpose: 'inference', processed_in: ['us'] }],
    },
  });
  const lines = await linesAcross(agent.host, () => serveSigned(web, { ...agent, terms: [terms] }));
  expect(lines.slice(0, 2)).toEqual([
    'Changed (worse): Retention: was At most 30 days; now At most 3,650 days',
    expect.stringMatching(/^Could not be read \(worse\): .*a processor's own places/),
  ]);
  expect(lines.slice(2)).toEqual([
    'Changed: Price: was 4,500 XCR per task, for Tide times; now 40 XCR per task, for Tide times',
    expect.stringMatching(/^Added: Who else processes your data: .*Model API/),
  ]);
});

test('a lost signature and a lost answer are worse, and their return is not', async () => {
  const agent = serveSigned(web);
  const descriptorUrl = `${agent.url}/.well-known/agent-descriptor.json`;
  const lost = await linesAcross(agent.host, () => {
    web.serve(`${agent.url}/.well-known/agent-card.json`, { ...agent.files.card, signatures: undefined });
    web.serve(`${agent.url}/a2a`, '<html>');
  });
  expect(lost).toEqual([
    'Changed (worse): Card signature: was Verified; now Unsigned',
    'Changed (worse): Endpoint answered: was Confirmed; now Did not answer',
  ]);
  expect((await linesAcross(agent.host, () => serveSigned(web, agent))).join()).not.toContain('worse');
  const forged = await linesAcross(agent.host, () =>
    web.serve(descriptorUrl, { ...agent.files.descriptor, does: cardFor('').name }),
  );
  expect(forged[0]).toMatch(/^Could not be read \(worse\): .*agent-descriptor.json: Its signature fails/);
});

test.each([
  [900_000, /^Changed \(worse\): Price.*capped at 9,000/],
  [100_000, /^Changed: Price.*capped at 1,000/],
])("a metered rate's cap that goes from 400000 to %i", async (amount, line) => {
  const schedule = [{ meter: 'tokens_out', per: 1000, unit: '1,000 tokens', per_unit: 15 }];
  const metered = (cap) => [
    termsFor({
      price: { arrangement: 'time_and_materials', currency: 'USD', schedule, cap, reservation: { window_days: 7 } },
    }),
  ];
  const { host, signer } = serveSigned(web, { terms: metered({ amount: 400_000 }) });
  expect(await linesAcross(host, () => serveSigned(web, { host, signer, terms: metered({ amount }) }))).toEqual([
    expect.stringMatching(line),
  ]);
});
