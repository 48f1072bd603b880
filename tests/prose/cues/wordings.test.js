// Invented sentences in many styles. In each file, a group starts with the kind of source and what should happen.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { passesOver, quotes, textsOn } from '../reading.js';

const FOLDER = new URL('../../fixtures/wordings/', import.meta.url);

describe.each(readdirSync(FOLDER))('%s', (file) => {
  for (const group of readFileSync(new URL(file, FOLDER), 'utf8').split('\n\n')) {
    const [header, ...sentences] = group.split('\n');
    const [purpose, outcome] = header.split(', ');
    (outcome === 'quoted' ? quotes : passesOver)(file.replace('.txt', ''), purpose, sentences.join('\n'));
  }
});

describe('a sentence that only touches on the topic', () => {
  const loose = ['Traces are available for 14 days.', 'Usage data is aggregated after 26 months.'];

  test('is quoted alone, where a privacy page says nothing better', async () => {
    expect(await textsOn('retention', loose.join('\n\n'))).toHaveLength(1);
  });

  test('gives way to any real answer, and counts in no other source', async () => {
    const answer = 'We retain your information.';
    expect(await textsOn('retention', [...loose, answer].join('\n\n'))).toEqual([answer]);
    expect(await textsOn('retention', loose.join('\n\n'), 'home')).toEqual([]);
  });
});
