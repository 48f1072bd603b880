// `assemble` and `compare` as a step in CI.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { cardUrl, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { commandIn, testFolder, useWeb } from '../support/helpers.js';
import { status } from '../support/web.js';

const web = useWeb();
let folder, agentdoc;
beforeEach(() => {
  folder = testFolder();
  agentdoc = commandIn(folder, web);
});
const costing = (amount) => ({ pricing: { amount, currency: 'USD' } });

test('compare --require prints each result, and exits 1 unless all are met', async () => {
  const [cheap, silent] = [servePlain(web, costing(1)), servePlain(web)];
  expect(await agentdoc(['compare', cheap.url, '--require', 'answers, price<=2 USD'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Required answers: met.*\n.*Required price<=2 USD: met/),
    stderr: '',
  });
  expect(await agentdoc(['compare', cheap.url, silent.url, '--require', 'price<=2 USD', '--csv'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('"Requires price<=2 USD"'),
    stderr: `${cardUrl(silent.host)}: Required price<=2 USD: unknown. It is not stated.\n`,
  });
});

test('assemble --fail-on worse passes a price cut, which it still prints, and fails a rise', async () => {
  const { host, url } = servePlain(web, costing(5));
  await agentdoc(['assemble', url, '-o', 'last.json']);
  const against = (...more) => agentdoc(['assemble', url, '--against', 'last.json', ...more]);
  servePlain(web, costing(4), host);
  expect(await against('--fail-on', 'worse')).toMatchObject({
    code: 0,
    stderr: 'Changed: Price: was 5 USD; now 4 USD\n',
  });
  expect((await against()).code).toBe(1);
  servePlain(web, costing(6), host);
  expect(await against('--fail-on', 'worse')).toMatchObject({ code: 1, stderr: expect.stringContaining('(worse)') });
});

test('one step guards many vendors, through outages on either side', async () => {
  const [signed, plain] = [serveSigned(web), servePlain(web, costing(5))];
  writeFileSync(join(folder, 'last.json'), (await agentdoc(['compare', signed.host, plain.host, '--json'])).stdout);
  const step = () =>
    agentdoc([
      'compare',
      plain.url,
      signed.host,
      '--against',
      'last.json',
      '--save',
      'last.json',
      '--fail-on',
      'worse',
    ]);
  web.serve(signed.termsUrls[0], status(503));
  expect(await step()).toMatchObject({ code: 0, stdout: expect.stringContaining('Could not be read') });
  web.serve(cardUrl(plain.host), status(503));
  expect(await step()).toMatchObject({ code: 1, stderr: expect.stringMatching(/^[^\n]*HTTP 503[^\n]*\n$/) });

  serveSigned(web, { ...signed, terms: [termsFor({ confidentiality: { processed_in: ['eu'] } })] });
  servePlain(web, costing(500), plain.host);
  expect(await step()).toMatchObject({
    code: 1,
    stderr:
      `${cardUrl(plain.host)}: Changed (worse): Price: was 5 USD; now 500 USD\n` +
      `${cardUrl(signed.host)}: Withdrawn (worse): Retention: At most 30 days\n`,
  });
  expect(await step()).toMatchObject({ code: 0, stderr: '' });
});

test.each([
  [['--fail-on', 'worse'], 'needs --against'],
  [['--against', 'other.json'], 'not a saved comparison'],
  [['--require', 'retension<=30'], 'not a requirement'],
])('compare %j could not run', async (args, why) => {
  writeFileSync(join(folder, 'other.json'), '{"rows":[]}');
  expect(await agentdoc(['compare', 'nobody.test', ...args])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(why),
  });
});

test("an agent's words in CSV cannot drive the terminal", async () => {
  const { url } = servePlain(web, { name: '\x1b]0;owned\x07\x9b2J\rEbb\u202e' });
  const { stdout } = await agentdoc(['compare', url, '--csv']);
  expect(stdout.replaceAll('\r\n', '')).toMatch(/^[^\p{Cc}\u202e]*Ebb[^\p{Cc}\u202e]*$/u);
});
