import { expect, test } from 'vitest';
import { valueAt } from '../../src/json/pointer.ts';
import { blocksOfJson } from '../../src/prose/json-blocks.ts';
import { findPassages } from '../../src/prose/passages.ts';
import { CUES } from './reading.js';

const placesIn = async (...given) => (await blocksOfJson(...given)).map(({ pointer, heading }) => [pointer, heading]);

test("a card's prose is taken, under the name of its skill or field", async () => {
  const card = {
    name: 'Tide Tables',
    description: 'Looks up tides.',
    skills: [
      {
        id: 'high',
        name: 'High tide',
        description: 'Gives the time.',
        tags: ['free to use'],
        examples: ['Under $300'],
      },
    ],
    pricing: { details: 'Ask for a quote.' },
    out_of_scope: ['Navigation advice'],
  };
  expect(await placesIn(card)).toEqual([
    ['/description', undefined],
    ['/skills/0/description', 'High tide'],
    ['/pricing/details', 'pricing'],
    ['/out_of_scope/0', 'out_of_scope'],
  ]);
  expect(await placesIn(card, { skip: new Set(['/skills', '/pricing/details', '/out_of_scope']) })).toEqual([
    ['/description', undefined],
  ]);
});

test("a caller's parameters are passed over, unless they speak of the agent", async () => {
  const parameters = [
    { name: 'region', description: 'Where the data is stored, such as in Germany.' },
    { name: 'file', description: 'We delete the file after 1 hour.' },
  ];
  const responses = { 200: { description: 'The price, at $5 per month.' } };
  const api = {
    paths: { '/tides': { get: { summary: 'Lists tides.', parameters, responses, 'x-codeSamples': ['Run it.'] } } },
  };
  expect(await placesIn(api)).toEqual([
    ['/paths/~1tides/get/summary', '/tides'],
    ['/paths/~1tides/get/parameters/1/description', 'file'],
  ]);
});

test('a value that holds a secret is withheld whole', async () => {
  expect(await blocksOfJson({ note: `Free to use. Send sk-${'a1'.repeat(16)} with it.` })).toEqual([]);
});

test('passages from Markdown in a description stand in it as written', async () => {
  const description =
    'Tides.\n\n## Limits\n\n- **20** files\n\n```\n# Costs $9 per call\n```\nFiles are kept\nfor 30 days.';
  const api = { info: { description } };
  const passages = await findPassages([{ source: 'api', purpose: 'api', blocks: await blocksOfJson(api) }], CUES);
  expect(passages.map(({ topic, heading, text }) => [topic, heading, text])).toEqual([
    ['retention', 'Limits', 'Files are kept\nfor 30 days.'],
    ['limits', 'Limits', '**20** files'],
  ]);
  for (const { pointer, text } of passages) expect(valueAt(api, pointer)).toContain(text);
});
