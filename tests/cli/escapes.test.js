// Whatever an agent writes, no command prints a control character that a terminal would obey.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cardFor, newHost, serveSigned, termsFor } from '../support/agents.js';
import { commandIn, testFolder, testSite, useWeb } from '../support/helpers.js';
import { head, rawClient } from '../support/sockets.js';

const web = useWeb();
const HOSTILE = 'Ebb\x1b]0;owned\x07\x9b2J\rflow\b\x7f';
/** Any control but a tab or the end of a line. */
const CONTROL = /(?![\t\n]|\r\n)\p{Cc}/u;

const membersOf = (text) => ({
  name: text,
  description: `${text}. We keep your ${text} data for 30 days.`,
  [text]: text,
  provider: { organization: text },
  pricing: { amount: 1, currency: 'USD', per: text },
  defaultInputModes: [text],
  skills: [{ id: text, name: text, description: text, tags: [text] }],
});

test('in any command, in any form of output', { timeout: 120_000 }, async () => {
  const [folder, host, broken] = [testFolder(), newHost(), newHost()];
  const run = commandIn(folder, web);
  const publish = (text) =>
    serveSigned(web, { host, card: membersOf(text), terms: [termsFor({ confidentiality: { processed_in: [text] } })] });
  publish(HOSTILE);
  web.serve(`${broken}/**`, { [HOSTILE]: HOSTILE, url: HOSTILE });
  writeFileSync(join(folder, 'card.json'), JSON.stringify(cardFor(host, membersOf(HOSTILE))));
  writeFileSync(
    join(folder, 'odd.json'),
    JSON.stringify({ agentdoc: 'v1', sections: { [HOSTILE]: { from: [HOSTILE] } } }),
  );
  await run(['assemble', host, '--out', 'before.json']);
  await run(['compare', host, '--save', 'saved.json']);
  publish(`${HOSTILE} again`);
  await run(['assemble', host, '--out', 'after.json']);

  const inBothForms = [
    `assemble ${host} --require region=eu --against before.json`,
    `compare ${host} ${broken} --require region=eu --against saved.json`,
    'check odd.json',
    'lint card.json',
    'diff before.json after.json',
  ].flatMap((command) => [command, `${command} --json`]);
  for (const command of [...inBothForms, `assemble ${host} --html`, `compare ${host} --csv`, 'init card.json']) {
    const { stdout, stderr } = await run(command.split(' '));
    const printed = stdout + stderr;
    expect([command, printed.includes('Ebb'), CONTROL.exec(printed)?.[0]]).toEqual([command, true, undefined]);
  }
});

test("in the site's log", async () => {
  const site = await testSite(web);
  await rawClient(site.origin, Buffer.from(head('GET /ebb\x9b2J', { connection: 'close' }), 'latin1')).readAll();
  await site.get('/last');
  await expect.poll(() => site.output.logs).toContain('/last');
  expect(site.output.logs).not.toMatch(CONTROL);
});
