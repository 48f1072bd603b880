import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLASSES, highlight, shiki } from '../../src/components/json/highlight.ts';
import { replaceInvisible } from '../../src/words/invisible.ts';

/** Each character that is not white space, with its class. */
const coloured = (runs) =>
  runs.flatMap(([text, name]) => [...text.replace(/\s/g, '')].map((character) => `${character}${name ?? ''}`));

function ours(html) {
  const runs = [
    ...html.replace(/<span class="d\d+">|\n<\/span>/g, '').matchAll(/<span class="(\w)">([^<]*)<\/span>|([^<]+)/g),
  ];
  return coloured(
    runs.map(([, name, inner, plain]) => [(inner ?? plain).replaceAll('&lt;', '<').replaceAll('&amp;', '&'), name]),
  );
}

test('colouring by line shape agrees with plain shiki on every character', async () => {
  const awkward = fc.oneof(
    fc.string(),
    fc.constantFrom('§', '"§"', '0', '<b>&amp;', '\\', '{[', '": "', '// x', '潮 🌊'),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      awkward,
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.constantFrom(null, true),
      fc.array(tie('value')),
      fc.dictionary(awkward, tie('value')),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(value, async (json) => {
      const tokens = shiki.codeToTokensBase(JSON.stringify(json, null, 2), { lang: 'json', theme: 'classes' }).flat();
      expect(ours(await highlight({ syntax: 'json', text: JSON.stringify(json) }))).toEqual(
        coloured(tokens.map(({ content, color }) => [content, CLASSES[color]])),
      );
    }),
    { seed: 8, numRuns: 200 },
  );
});

test('invisible characters are escaped, so the pane is still the same JSON', async () => {
  const value = { 'a\u202e': 'b\u{e0041}' };
  const text = (await highlight({ syntax: 'json', text: JSON.stringify(value) })).replace(/<[^>]+>/g, '');
  expect(replaceInvisible(text, () => '!')).toBe(text);
  expect(JSON.parse(text)).toEqual(value);
});
