import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pageAsText } from '../../src/formats/web-page/page.ts';
import { candidatesIn, findPassages, mergePassages } from '../../src/prose/passages.ts';
import { CUES, passagesOn, read, textsOn } from './reading.js';

const KEPT = 'We delete uploaded files 30 days after each job ends.';
const prose = (source, purpose, ...texts) => ({
  source,
  purpose,
  blocks: texts.map((text) => ({ kind: 'paragraph', text })),
});

describe('what is quoted', () => {
  test('one sentence, with its source and heading', async () => {
    expect(await passagesOn('retention', `# Privacy\n\n## Your files\n\nWe care. ${KEPT} Write to us.`)).toEqual([
      { topic: 'retention', source: 'page', heading: 'Your files', text: KEPT },
    ]);
  });

  test.each([
    'Acme Inc. stores your data in the U.S. Virgin Islands.',
    'Your data is stored in several places, e.g. Ireland.',
    'Your data, listed at https://tides.example/list?Kind=all, is stored in Ireland.',
  ])('a sentence is not cut at a dot inside it: %s', async (sentence) => {
    expect(await textsOn('region', `Hello. ${sentence} Goodbye.`)).toEqual([sentence]);
  });

  test('a sentence may end in an abbreviation', async () => {
    expect(await textsOn('region', 'Your data is stored in the U.S. We like it there.')).toEqual([
      'Your data is stored in the U.S.',
    ]);
  });

  test('an exception in the next sentence stays with it', async () => {
    const both = 'We do not train on your data. However, feedback is an exception.';
    expect(await textsOn('training', `${both} Thank you.`)).toEqual([both]);
  });

  test('an item of a negative list is quoted from its lead-in', async () => {
    expect(
      await textsOn('training', 'Trust matters. We will never:\n\n- Sell ads\n- Use your data to train models\n- Spam'),
    ).toEqual(['We will never:\nSell ads\nUse your data to train models']);
  });

  test('a negative lead-in that is too far above becomes the heading', async () => {
    const list = `We will never:\n\n${'- Do a thing that you would not like us to do\n'.repeat(20)}- Use your data to train models`;
    expect(await passagesOn('training', list)).toMatchObject([
      { heading: 'We will never:', text: 'Use your data to train models' },
    ]);
  });

  test('a sentence that promises a list brings it', async () => {
    const [first] = await textsOn(
      'region',
      'We store your data in these other countries:\n\n- Peru\n- Chile\n\nThat is all.',
    );
    expect(first).toBe('We store your data in these other countries:\nPeru\nChile');
  });

  test('a table row is read by its header', async () => {
    expect(await passagesOn('retention', '| Kind | Retention |\n|---|---|\n| Invoices | 7 years |')).toMatchObject([
      { heading: 'Kind | Retention', text: 'Invoices | 7 years' },
    ]);
  });

  test('a bare answer is quoted under its question', async () => {
    expect(await passagesOn('training', '## Do you train on my data?\n\nNo. It is yours.')).toMatchObject([
      { heading: 'Do you train on my data?', text: 'No. It is yours.' },
    ]);
  });

  test('the end of an overlong sentence has its opening as a heading', async () => {
    const [passage] = await passagesOn(
      'training',
      `We promise that we will not, ${'do one more thing; '.repeat(40)}use your data to train models.`,
    );
    expect(passage.text).toMatch(/^do one more thing; .* train models\.$/);
    expect(passage.heading).toMatch(/^We promise that we will not/);
  });

  test('no passage or heading holds a secret', async () => {
    const key = `sk-${'a1'.repeat(16)}`;
    expect(
      await passagesOn('auth', `# ${key}\n\nRequires the API key ${key}.\n\nNo sign-up is needed.`, 'auth'),
    ).toEqual([{ topic: 'auth', source: 'page', text: 'No sign-up is needed.' }]);
  });

  test('a secret is not cut in two by the end of a passage', async () => {
    const token = 'a1'.repeat(16);
    const sentence = `${'word '.repeat(118)}Bearer ${token} is what you send when an API key is required.`;
    expect((await textsOn('auth', sentence, 'auth')).join()).not.toContain(token);
  });
});

describe('which are kept', () => {
  test('a privacy page comes before a home page, and says the same thing once', async () => {
    const texts = [
      prose('home', 'home', KEPT),
      prose('privacy', 'privacy', KEPT.replace('We delete', 'We always delete')),
    ];
    expect((await findPassages(texts, CUES)).map(({ source }) => source)).toEqual(['privacy']);
  });

  test('five at most, and the earliest among equals', async () => {
    const prices = Array.from({ length: 200 }, (_, index) => `Each call costs $${index + 1}.`);
    const passages = await findPassages([prose('card', 'card', ...prices)], CUES);
    expect(passages.map(({ text }) => text)).toEqual(prices.slice(0, 5));
  });

  test('the best is found however late it stands', async () => {
    const vague = Array.from({ length: 300 }, (_, index) => `We keep record ${index} data as long as necessary.`);
    expect((await findPassages([prose('privacy', 'privacy', ...vague, KEPT)], CUES))[0].text).toBe(KEPT);
  });

  test('candidates that were stored as JSON merge to the same passages', async () => {
    const texts = [prose('card', 'card', 'Free to use. No API key is needed.'), prose('privacy', 'privacy', KEPT)];
    const found = [];
    for (const text of texts) found.push({ source: text.source, candidates: await candidatesIn(text, CUES) });
    const passages = await findPassages(texts, CUES);
    expect(passages.map(({ topic }) => topic)).toEqual(['price', 'auth', 'retention']);
    expect(mergePassages(JSON.parse(JSON.stringify(found)))).toEqual(passages);
  });

  test('a new topic needs only its cues', async () => {
    const rules = [{ weight: 9, says: ['repl(y|ies) within {period} & !not'] }];
    const support = { words: 'repl*', heading: 'support', rules, translated: [], adjustments: [], sources: {} };
    const texts = [prose('home', 'home', "We reply within two days. We don't reply within an hour.")];
    expect(await findPassages(texts, { support })).toEqual([
      { topic: 'support', source: 'home', text: 'We reply within two days.' },
    ]);
  });
});

test('every passage is a short stretch of the page as it is shown', async () => {
  const part = fc.constantFrom(
    ...[
      KEPT,
      'We will never:',
      'train on your data',
      'Costs $5 per call',
      'However, no.',
      'long '.repeat(70),
      '😀'.repeat(301),
    ],
    ...[
      '\n',
      '\n\n',
      '\n- ',
      '\n# ',
      '\n| ',
      ' | ',
      '**',
      '`',
      '\n```\n',
      ' ',
      '<p>',
      '<li>',
      '<tr><td>',
      '<td>',
      '<nav>x</nav>',
      '<br>',
    ],
  );
  const property = fc.asyncProperty(
    fc.array(part, { maxLength: 30, size: 'max' }),
    fc.boolean(),
    async (parts, isHtml) => {
      const page = await read(parts.join(''), isHtml ? 'text/html' : 'text/markdown');
      for (const { text } of await findPassages([{ source: 'page', purpose: 'terms', ...page }], CUES)) {
        expect(pageAsText(page)).toContain(text);
        expect(text.length).toBeLessThanOrEqual(600);
        expect(text.isWellFormed()).toBe(true);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
