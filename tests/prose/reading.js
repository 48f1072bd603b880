import { expect, test } from 'vitest';
import { readPage } from '../../src/formats/web-page/page.ts';
import { findPassages } from '../../src/prose/passages.ts';
import { auth } from '../../src/topics/auth.ts';
import { limits } from '../../src/topics/limits.ts';
import { price } from '../../src/topics/price.ts';
import { refusals } from '../../src/topics/refusals.ts';
import { region } from '../../src/topics/region.ts';
import { retention } from '../../src/topics/retention.ts';
import { training } from '../../src/topics/training.ts';

export const CUES = {
  price: price.cues,
  retention: retention.cues,
  region: region.cues,
  training: training.cues,
  auth: auth.cues,
  limits: limits.cues,
  refusals: refusals.cues,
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
