// A copy of the project, built with further pages and an endpoint. They do on request what no real page should.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { servePlain } from '../support/agents.js';
import { runProgram, useWeb } from '../support/helpers.js';
import { copyProject, OUTSIDE_VITEST } from '../support/project.js';
import { scratchFolder, startSite } from '../support/site.js';

const ADDED = {
  'src/pages/_counts.ts': `
    const counts = new Map();
    export const count = (name) => counts.set(name, (counts.get(name) ?? 0) + 1).get(name);`,

  // Says which rendering it is. Under the name "faulty", the first one throws after some of the page has been written.
  'src/pages/counted/[name].astro': `---
import { setTimeout as sleep } from 'node:timers/promises';
import { cachePage } from '../../server/page-cache.ts';
import { count } from '../_counts.ts';
export const partial = true;
cachePage(Astro, ['used', 'megabytes']);
const { url } = Astro.locals;
const rendering = count(Astro.params.name);
async function rest() {
  await sleep(200);
  if (Astro.params.name === 'faulty' && rendering === 1) throw new Error('hunter2');
  return ' '.repeat(Number(url.searchParams.get('megabytes')) * 2 ** 20);
}
---
<p>rendering {rendering}{url.search}</p>{rest()}`,

  'src/pages/careless.ts': `
    export function GET({ url }) {
      Promise.reject(new Error(url.href));
      return new Response('done');
    }`,

  'src/pages/api/v1/greet/[name].ts': `
    import { z } from 'zod';
    import { endpoint } from '../../../../server/endpoint.ts';
    export const GET = endpoint(
      { summary: 'Greets', query: z.object({ times: z.coerce.number() }), output: z.object({ text: z.string() }) },
      async ({ params, query }) => ({ text: params.name.repeat(query.times) }),
    );`,
};

const [web, site, cwd] = [useWeb(), {}, scratchFolder()];
beforeAll(async () => {
  copyProject(cwd, ADDED);
  const built = await runProgram(['npm', 'run', 'build'], { cwd, env: OUTSIDE_VITEST });
  expect(built.code, built.stderr).toBe(0);
  Object.assign(
    site,
    await startSite(web.env, { command: [process.execPath, join(cwd, 'bin/agentdoc.mjs'), 'serve'] }),
  );
});
afterAll(async () => {
  await site.stop?.();
  rmSync(cwd, { recursive: true, force: true });
});

const counted = async (path, headers) =>
  /rendering ([^<]+)/.exec(await (await site.get(`/counted/${path}`, { headers })).text())[1];
const logLines = () =>
  site.output.logs
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

test('one new file is an endpoint that is described, validated and open to other origins', async () => {
  const { headers, body } = await site.api('greet/ho?times=3');
  expect([body, headers.get('access-control-allow-origin')]).toEqual([{ text: 'hohoho' }, '*']);
  expect((await site.api('greet/ho')).body.code).toBe('bad_request');
  expect((await site.api('greet/ho', {})).headers.get('allow')).toBe('GET');
  const { paths } = await (await site.get('/openapi.json')).json();
  expect(paths['/api/v1/greet/{name}'].get.parameters.map(({ name }) => name)).toEqual(['name', 'times']);
});

test('a page that throws half way is a whole 500, and is not cached', async () => {
  const response = await site.get('/counted/faulty');
  expect([response.status, response.headers.get('cache-control')]).toEqual([500, 'no-store']);
  const page = await response.text();
  expect(page).toMatch(/Something went wrong on our side.*<\/html>/s);
  expect(page).not.toMatch(/rendering 1|hunter2/);
  expect(await counted('faulty')).toBe('2');
  await expect.poll(logLines).toContainEqual(expect.objectContaining({ msg: 'fault', code: 'internal' }));
  expect(site.output.logs + site.output.errors).not.toContain('hunter2');
});

test("the adapter's own report of a fault is logged, without the address that it quotes", async () => {
  await site.get('/careless?token=hunter2');
  const stack = expect.arrayContaining([expect.stringContaining('careless')]);
  await expect.poll(logLines).toContainEqual(expect.objectContaining({ msg: 'astro', stack }));
  expect(site.output.logs + site.output.errors).not.toContain('hunter2');
  expect((await site.get('/healthz')).status).toBe(200);
});

describe('the page cache', () => {
  test('renders once for simultaneous requests', async () => {
    expect(new Set(await Promise.all(Array.from({ length: 20 }, () => counted('crowded'))))).toEqual(new Set(['1']));
  });

  test('keeps a copy for each parameter that the page uses, and hides the others from the page', async () => {
    const seen = [];
    for (const query of ['?other=1', '', '?other=2', '?used=a&other=3', '?used=a', '?used=b'])
      seen.push(await counted(`queried${query}`));
    expect(seen).toEqual(['1', '1', '1', '2?used=a', '2?used=a', '3?used=b']);
  });

  test('renders again once an agent has been listed', async () => {
    expect([await counted('revised'), await counted('revised')]).toEqual(['1', '1']);
    await site.assemble(servePlain(web).url, { list: true });
    expect(await counted('revised')).toBe('2');
  });

  test('is bounded in bytes', async () => {
    const large = async (name) => parseInt(await counted(`${name}?megabytes=9`, { 'accept-encoding': 'identity' }));
    expect([await large('one'), await large('one'), await large('two'), await large('one')]).toEqual([1, 1, 1, 2]);
  });
});
