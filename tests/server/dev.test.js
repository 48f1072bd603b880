// `npm run dev`, in a copy of the project.
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { browserTest, useBrowser } from '../support/browser.js';
import { useWeb } from '../support/helpers.js';
import { copyProject, OUTSIDE_VITEST } from '../support/project.js';
import { scratchFolder, startSite } from '../support/site.js';

const [web, site, cwd] = [useWeb(), {}, scratchFolder()];
let port;

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

beforeAll(async () => {
  copyProject(cwd);
  port = await freePort();
  const env = { ...web.env, ...OUTSIDE_VITEST, PORT: String(port), NO_COLOR: '1', FORCE_COLOR: undefined };
  Object.assign(site, await startSite(env, { command: ['npm', 'run', 'dev'], cwd }));
});
afterAll(async () => {
  await site.stop?.();
  rmSync(cwd, { recursive: true, force: true });
});
const open = useBrowser(site);

test('listens on PORT, and serves pages, endpoints and files', async () => {
  expect(site.origin).toBe(`http://127.0.0.1:${port}`);
  const { id } = await site.assemble('lawworks.example');
  expect(await site.text(`/d/${id}`)).toContain('Clause Review');
  for (const path of ['/', '/docs', '/icon.svg', '/openapi.json', '/.well-known/agentdoc-keys.json', `/d/${id}.json`])
    expect((await site.get(path)).status, path).toBe(200);
  expect((await site.get('/')).headers.get('cache-control')).toBe('no-store');
  expect((await site.get('/nowhere')).status).toBe(404);
  expect((await site.get('/open', { method: 'POST', headers: { origin: 'https://other.test' } })).status).toBe(403);
  expect((await site.api('docs', { url: 'ftp://a.test' })).body.code).toBe('bad_address');
});

browserTest('an open page shows an edit to a component, and the site goes on working', async () => {
  const page = await open('/example');
  // An edit that is made before the page has connected to the server would reach nobody.
  await Promise.all([page.waitForEvent('console', (message) => message.text().includes('connected')), page.reload()]);
  const layout = join(cwd, 'src/components/site/Layout.astro');
  writeFileSync(layout, readFileSync(layout, 'utf8').replace('</main>', '<p>Freshly edited</p></main>'));
  await page.getByText('Freshly edited').waitFor();

  await page.goto('/');
  await page.locator('input[name=url]').fill('bare.sample.example');
  await page.keyboard.press('Enter');
  await page.waitForURL(/\/d\/\w+$/);
  expect((await site.api('docs', { url: 'ftp://a.test' })).body.code).toBe('bad_address');
});

test('a new endpoint is served without a restart', async () => {
  const source = `
    import { Problem } from '../../../runtime/problem.ts';
    export function GET() { throw new Problem('removed', 'It has gone.'); }`;
  writeFileSync(join(cwd, 'src/pages/api/v1/added.ts'), source);
  const answer = async () => (await site.api('added')).body.code;
  await expect.poll(answer, { timeout: 20_000 }).toBe('removed');
  expect((await site.api('docs', { url: 'ftp://a.test' })).body.code).toBe('bad_address');
});
