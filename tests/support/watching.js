// An agent over time, as the use cases and a feed reader see it.
import { parseAtomFeed } from 'feedsmith';
import { DomUtils, parseDocument } from 'htmlparser2';
import { SaxesParser } from 'saxes';
import { expect } from 'vitest';
import { describeAgent, followAgent, historyOf } from '../../src/app/agents/history.ts';
import { headlineOf } from '../../src/app/agents/run-words.ts';
import { openAddress } from '../../src/app/documents/open-address.ts';
import { testApp } from './helpers.js';

export const DAY = 24 * 60 * 60;

export async function watching(web, url, env) {
  const { app, wait } = await testApp(web, env);
  const open = (options) => openAddress(app, '', { url, ...options });
  const follow = (reader = 'page', link = url) => followAgent(app, '', link, reader);
  const timeline = async (link) => (await follow('page', link)).timeline;
  return {
    app,
    wait,
    open,
    follow,
    page: () => describeAgent(app, '', url),
    later: (options) => (wait(3600), open(options)),
    ids: async (link = url) => (await historyOf(app, link)).snapshots.map(({ id }) => id),
    runs: async (link) =>
      (await timeline(link)).map(({ count, since, changes }) => [count, since && changes.map(({ path }) => path)]),
    /** Each entry's headline with the paths of its changes, oldest first. */
    story: async (link) =>
      (await timeline(link)).map((run) => [headlineOf(run), ...run.changes.map(({ path }) => path)]).reverse(),
  };
}

/** Fails unless it is well-formed Atom, whose entries have distinct ids and hold only a list of lines. */
export async function readFeed(response) {
  const xml = await response.text();
  new SaxesParser({ xmlns: true }).write(xml).close();
  const { title, links, updated, entries = [] } = parseAtomFeed(xml);
  expect(Date.parse(updated)).not.toBeNaN();
  expect(new Set(entries.map(({ id }) => id)).size).toBe(entries.length);
  return {
    title: title.value,
    self: links.find(({ rel }) => rel === 'self').href,
    entries: entries.map((entry) => {
      const [list, ...items] = DomUtils.findAll(() => true, parseDocument(entry.content.value).children);
      expect([entry.content.type, list.name, ...new Set(items.map(({ name }) => name))]).toEqual(['html', 'ul', 'li']);
      return {
        id: entry.id,
        title: entry.title.value,
        link: entry.links[0].href,
        lines: items.map(DomUtils.textContent),
      };
    }),
  };
}
