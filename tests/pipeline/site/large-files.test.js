// Files of a site that are large, or that grow once they are parsed. The built site runs, since it has its own thread file.
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { parseYaml } from '../../../src/json/yaml.ts';
import { PAGE_LIMIT } from '../../../src/runtime/limits.ts';
import { servePlain } from '../../support/agents.js';
import { useSite } from '../../support/use-site.js';

const { site, web } = useSite();
const SENTENCE = 'We keep your data for 30 days.';
const HEAD = `openapi: 3.1.0\ninfo:\n  description: ${SENTENCE}\n`;
const PADDING = `# ${'tide '.repeat(40_000)}\n`;

async function documentWith(files) {
  const { host } = servePlain(web);
  for (const [path, file] of Object.entries(files)) web.serve(host + path, file);
  return (await site.assemble(host)).doc;
}

test('YAML near the limits on size and values is read whole', async () => {
  const operation = (index) => [
    `/p${index}`,
    { get: { summary: `Gives tide table number ${index}`, tags: ['a', 'b'] } },
  ];
  const paths = Object.fromEntries(Array.from({ length: 16_000 }, (_, index) => operation(index)));
  const yaml = HEAD + dump({ paths });
  expect((await parseYaml(Buffer.from(yaml), PAGE_LIMIT)).value.paths).toEqual(paths);
  expect((await documentWith({ '/openapi.yaml': yaml })).passages.map(({ text }) => text)).toEqual([SENTENCE]);
});

test.each([
  ['large YAML with a fault', '/openapi.yaml', `${HEAD}${PADDING}a: [`, 'line'],
  ['YAML of a million values', '/openapi.yaml', `${HEAD}a: [${'a,'.repeat(1_000_000)}]`, '100,000'],
  ['a page of too many lines', '/privacy', `<html>${'<p>a'.repeat(110_000)}`, '100,000'],
])('%s could not be read, and costs only itself', async (_, path, file, words) => {
  const doc = await documentWith({ [path]: file, '/terms': `<html><p>${SENTENCE}` });
  expect(doc.unread.map(({ why }) => why)).toEqual([expect.stringContaining(words)]);
  expect(doc.passages.map(({ text }) => text)).toEqual([SENTENCE]);
});

test("small files that come to too many values are stopped, and that is our limit and not the agent's", async () => {
  const paths = ['/', '/privacy', '/terms', '/pricing', '/privacy-policy'];
  const doc = await documentWith(
    Object.fromEntries(paths.map((path) => [path, `<html>${path}${'<p>a'.repeat(95_000)}`])),
  );
  const stopped = [...doc.unread, ...doc.looked].filter(({ why, answer }) => /400,000 values/.test(why ?? answer));
  expect(new Set(stopped.map(({ is_our_limit }) => is_our_limit))).toEqual(new Set([true]));
});
