// Whatever fails and whatever visitors leave out, a history reports each real change exactly once.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { historyOf } from '../../src/app/agents/history.ts';
import { runOf, updateTimeline } from '../../src/app/agents/timeline.ts';
import { NetFailure } from '../../src/net/failure.ts';
import { cardFor, cardUrl, newHost, newSigner, serveSigned, termsFor } from '../support/agents.js';
import { useWeb } from '../support/helpers.js';
import { watching } from '../support/watching.js';
import { status } from '../support/web.js';

const web = useWeb();

const FILES = {
  card: '/.well-known/agent-card.json',
  descriptor: '/.well-known/agent-descriptor.json',
  terms: '/terms/0.json',
  keys: '/jwks.json',
};
const ANSWERS = { 503: status(503), 403: status(403), page: '<html><body>Back soon.</body></html>' };

/** Each fact has its path, and the files that must all be readable for it to be read. Its value is a count of its edits. */
const FACTS = {
  name: { path: 'identity.name', needs: ['card'] },
  skill: { path: 'sells.offerings.winds', needs: ['card'], comesAndGoes: true },
  refusal: { path: 'refuses.statement', needs: ['descriptor'] },
  price: { path: 'sells.offerings.tides.price', needs: ['card', 'terms'] },
  retention: { path: 'handling.retention_max_days', needs: ['card', 'terms'] },
  promise: { path: 'handling.promises', needs: ['card', 'terms'], comesAndGoes: true },
  answering: { path: 'asked.interfaces.a2a.exchanges.GetTask.state', needs: ['card', 'probe'], comesAndGoes: true },
  // The card and the Descriptor both state it.
  version: { path: 'identity.version', needs: [] },
};

function serve(agent, facts, failing) {
  const terms = termsFor({
    price: { ...termsFor().price, rates: [{ offering: 'tides', per_task: 4500 + facts.price }] },
    confidentiality: {
      retention: { max_days: 3000 + facts.retention, grade: 'enforced' },
      promises: facts.promise % 2 ? undefined : { no_training: true, grade: 'recorded' },
    },
  });
  const skills = [...cardFor('').skills, ...(facts.skill % 2 ? [{ id: 'winds', name: 'Winds' }] : [])];
  const card = { name: `Clerk ${facts.name}`, version: `1.${facts.version}.0`, skills };
  const { url } = serveSigned(web, {
    ...agent,
    card,
    descriptor: { refusals: `No rivers ${facts.refusal}.` },
    terms: [terms],
  });
  if (facts.answering % 2) web.serve(`${url}/a2a`, status(502));
  for (const [file, how] of Object.entries(failing)) if (how in ANSWERS) web.serve(url + FILES[file], ANSWERS[how]);
}

const failure = (...ways) => fc.oneof({ weight: 2, arbitrary: fc.constant('up') }, fc.constantFrom(...ways));
const step = fc.record({
  edits: fc.subarray(Object.keys(FACTS), { maxLength: 3 }),
  failing: fc.record({
    card: fc.constantFrom('up', 'up', 'up', 'up', 503, 'page'),
    descriptor: failure(503, 403, 'page', 'throttled'),
    terms: failure(503, 403, 'page', 'throttled'),
    keys: failure(503, 'throttled'),
  }),
  probing: fc.constantFrom('both', 'task', 'none'),
});
const WHOLE = { edits: [], failing: {}, probing: 'both' };

test('every real change is reported once, at the first reading that could see it', { timeout: 180_000 }, async () => {
  const { app, later } = await watching(web);
  const { send } = app.net;
  const signer = newSigner();

  async function follow(steps) {
    const agent = { host: newHost(), signer };
    const facts = Object.fromEntries(Object.keys(FACTS).map((name) => [name, 0]));
    const lastRead = { ...facts };
    const expected = [];
    for (const { edits, failing, probing } of [WHOLE, ...steps, WHOLE]) {
      for (const name of edits) facts[name]++;
      serve(agent, facts, failing);
      app.net.send = (request, ...rest) =>
        Object.entries(FILES).some(([file, path]) => failing[file] === 'throttled' && path === request.url.pathname)
          ? Promise.reject(new NetFailure('throttled', 'Enough for now.'))
          : send(request, ...rest);
      const record = await later({ url: agent.host, probing }).catch(
        ({ code }) => void expect(code).toMatch(/no_card|rate_limited/),
      );
      const isUp = (file) => (file === 'probe' ? probing !== 'none' : (failing[file] ?? 'up') === 'up');
      for (const [name, { path, needs, comesAndGoes }] of Object.entries(record ? FACTS : {})) {
        if (!needs.every(isUp)) continue;
        const edited = facts[name] - lastRead[name];
        if (comesAndGoes ? edited % 2 : edited) expected.push(`${record.id} ${path}`);
        lastRead[name] = facts[name];
      }
    }
    const url = cardUrl(agent.host);
    const reported = async () =>
      (await app.store.runs([url], 99))
        .map(runOf)
        .flatMap(({ first, changes }) =>
          changes.filter(({ unread }) => unread !== 'after').map(({ path }) => `${first.id} ${path}`),
        );
    const order = (await historyOf(app, url)).snapshots.map(({ id }) => id).reverse();
    const numbered = (lines) => lines.map((line) => line.replace(/^\w+/, (id) => order.indexOf(id))).sort();
    expect(numbered(await reported())).toEqual(numbered(expected));

    // Derived again from the start, it tells the same.
    const progress = await app.store.timeline(url);
    await app.store.extendTimeline(progress, { ...progress, version: 'older' }, []);
    await updateTimeline(app, url);
    expect(numbered(await reported())).toEqual(numbered(expected));
  }

  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 7 }), follow), { seed: 15, numRuns: 50 });
});
