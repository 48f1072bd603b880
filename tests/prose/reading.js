import { expect, test } from 'vitest';
import { readPage } from '../../src/formats/web-page/page.ts';
import { authCues } from '../../src/prose/cues/auth.ts';
import { limitsCues } from '../../src/prose/cues/limits.ts';
import { priceCues } from '../../src/prose/cues/price.ts';
import { refusalsCues } from '../../src/prose/cues/refusals.ts';
import { regionCues } from '../../src/prose/cues/region.ts';
import { retentionCues } from '../../src/prose/cues/retention.ts';
import { trainingCues } from '../../src/prose/cues/training.ts';
import { findPassages } from '../../src/prose/passages.ts';

export const CUES = {
  price: priceCues,
  retention: retentionCues,
  region: regionCues,
  training: trainingCues,
  auth: authCues,
  limits: limitsCues,
  refusals: refusalsCues,
};

export const read = (text, contentType = 'text/markdown', url = 'https://tides.example/legal/page') =>
  readPage({ bytes: Buffer.from(text), contentType, url });

/** The passages on one topic in a Markdown page. */
export async function passagesOn(topic, markdown, purpose = 'privacy') {
  const passages = await findPassages([{ source: 'page', purpose, ...(await read(markdown)) }], CUES);
  return passages.filter((passage) => passage.topic === topic);
}

export const textsOn = async (...given) => (await passagesOn(...given)).map(({ text }) => text);

const linesOf = (text) => text.trim().split(/\s*\n\s*/);

/** Declares a test for each line of `sentences`. */
export function quotes(topic, purpose, sentences) {
  test.each(linesOf(sentences))(`${purpose}, quoted: %s`, async (sentence) => {
    expect(await textsOn(topic, sentence, purpose)).toEqual([sentence]);
  });
}

export function passesOver(topic, purpose, sentences) {
  test.each(linesOf(sentences))(`${purpose}, passed over: %s`, async (sentence) => {
    expect(await textsOn(topic, sentence, purpose)).toEqual([]);
  });
}

/** Declares that the lines of `sentences`, written in the opposite order, come out in this one. */
export function ranks(topic, purpose, sentences) {
  const lines = linesOf(sentences);
  test(`${purpose}, first: ${lines[0]}`, async () => {
    expect(await textsOn(topic, lines.toReversed().join('\n\n'), purpose)).toEqual(lines);
  });
}
