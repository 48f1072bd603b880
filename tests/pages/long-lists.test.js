import { expect, test } from 'vitest';
import { servePlain } from '../support/agents.js';
import { useSite } from '../support/use-site.js';

const { site, web } = useSite();

test('a very long list shows its start, and its links lead through every item', async () => {
  const skills = Array.from({ length: 1200 }, (_, n) => ({
    id: `s${n}`,
    name: `Skill-${n}-`,
    description: `Does-${n}-`,
  }));
  const { id } = await site.assemble(servePlain(web, { skills }).url);
  const pages = [];
  for (let path = `/d/${id}`; path;) {
    pages.push(await site.text(path));
    const html = await (await site.get(path)).text();
    path = /href="([^"]+)"[^>]*>\s*Read on/.exec(html)?.[1].replace(/&(amp|#38);/g, '&');
  }
  expect(pages.length).toBeGreaterThan(2);
  expect(pages[0]).not.toContain('Does-1199-');
  expect(new Set(pages.join().match(/Does-\d+-/g)).size).toBe(skills.length);
  expect((await site.get(`/d/${id}/list?section=nothing`)).status).toBe(404);
});
