import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { servePlain } from '../support/agents.js';
import { commandIn, testFolder, useWeb } from '../support/helpers.js';
import { policy } from '../support/pages.js';

const web = useWeb();
const pagesAsked = (host) => web.requests.filter((request) => request.host === host && request.path === '/privacy');

test.each(['assemble', 'lint', 'compare', 'diff'])('%s reads the site, unless told not to', async (name) => {
  const run = commandIn(testFolder(), web);
  const { host } = servePlain(web);
  web.serve(`${host}/privacy`, policy());
  const args = name === 'diff' ? [name, host, host] : [name, host];
  expect([(await run([...args, '--no-read-site'])).code, pagesAsked(host)]).toEqual([0, []]);
  await run(args);
  expect(pagesAsked(host)).not.toEqual([]);
});

test("lint of a card's file warns of a link that leads nowhere", async () => {
  const folder = testFolder();
  const { card, url } = servePlain(web);
  writeFileSync(join(folder, 'card.json'), JSON.stringify({ ...card, privacyPolicyUrl: `${url}/gone` }));
  const { stdout } = await commandIn(folder, web)(['lint', 'card.json']);
  expect(stdout).toMatch(`warning unread: ${url}/gone could not be read`);
});
