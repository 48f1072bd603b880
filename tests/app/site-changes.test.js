// Changes in an agent's own pages, from the pages to the history.
import { describe, expect, test } from 'vitest';
import { searchAgents } from '../../src/app/agents/directory.ts';
import { newHost, servePlain } from '../support/agents.js';
import { useWeb } from '../support/helpers.js';
import { watching } from '../support/watching.js';
import { status } from '../support/web.js';

const web = useWeb();
const FIRST = ['First seen'];
const CHANGED = ['1 change', 'passages.retention'];

let build = 0;
const policy = (days) => () =>
  `<!doctype html><html lang="en"><title>Privacy policy</title><body><main><h1>Privacy policy</h1>
  <p>This page says what we do with the files that you send to us, and whom to ask about it. Build ${++build}.</p>
  <p>We keep your uploads for ${days} days.</p></main><footer>Served in ${build} ms.</footer></body></html>`;

describe.each(['linked', 'guessed'])('a %s privacy page', (how) => {
  async function start(options) {
    const host = newHost();
    const page = how === 'linked' ? `https://${newHost()}/legal/data` : `https://${host}/privacy`;
    web.serve(page, policy(30));
    servePlain(web, how === 'linked' ? { privacyPolicyUrl: page } : {}, host);
    const watched = await watching(web, host);
    return { ...watched, first: await watched.later(options), serve: (answer) => web.serve(page, answer) };
  }

  test('changes only when what it says does', async () => {
    const { later, serve, story } = await start();
    await later();
    serve(policy(365));
    await later();
    expect(await story()).toEqual([FIRST, CHANGED]);
  });

  test.each([503, 403])('at %i withdraws nothing, and hides nothing', async (code) => {
    const { later, serve, story } = await start();
    serve(status(code));
    for (const readSite of [true, false, true]) await later({ readSite });
    serve(policy(365));
    await later();
    expect(await story()).toEqual([FIRST, ['1 change', expect.stringMatching(/^unread/)], CHANGED]);
  });

  test('that a visitor leaves unread is no change, hides none, and stays in the listing', async () => {
    const { app, later, serve, story, first } = await start({ list: true });
    serve(policy(365));
    await later({ readSite: false });
    expect((await searchAgents(app, { retention: true })).agents).toMatchObject([{ id: first.id }]);
    await later();
    expect(await story()).toEqual([FIRST, CHANGED]);
  });

  test('is not new after a first reading without the site', async () => {
    const { later, story } = await start({ readSite: false });
    await later();
    expect(await story()).toEqual([FIRST]);
  });
});
