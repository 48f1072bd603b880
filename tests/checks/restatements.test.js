import { expect, test } from 'vitest';
import { checkOffline } from '../../src/checks/offline.ts';
import { useReader } from '../support/reader.js';
import { cardFor } from '../support/agents.js';

const { openPasted } = useReader();
const card = cardFor('restated.test', { capabilities: { streaming: 'false' }, securityRequirements: [{}] });

async function failuresAfter(edit) {
  const { json, sources } = await openPasted(card);
  const doc = JSON.parse(json);
  edit(doc);
  const { findings } = await checkOffline(doc, new Map(sources.map(({ id, bytes }) => [id, bytes])));
  return findings.filter(({ check }) => check === 'fact-in-source').map(({ pointer }) => pointer);
}

test('a value that a closed table gives passes', async () => {
  expect(
    await failuresAfter(({ citations }) => expect(citations.filter(({ restated }) => restated)).toHaveLength(2)),
  ).toEqual([]);
});

test('the opposite of what the table gives fails', async () => {
  const failures = await failuresAfter(({ sections }) => (sections.access.capabilities.streaming = true));
  expect(failures).toEqual(['/sections/access/capabilities/streaming']);
});

test('a name cannot be restated as a promise', async () => {
  const at = '/sections/handling/promises/no_training';
  const failures = await failuresAfter(({ sections, citations }) => {
    sections.handling = { from: ['card'], promises: { no_training: true } };
    citations.push({ at, source: 'card', pointer: '/name', signed: false, restated: true });
  });
  expect(failures).toEqual([at]);
});
