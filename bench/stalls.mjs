// The longest that the event loop is held by inputs just inside the limits.
import { signCard } from '../src/formats/a2a/signature/sign.ts';
import { cardFor, cardUrl, newHost, newSigner } from '../tests/support/agents.js';
import { call } from './harness.mjs';
import { asForm, cardOfSize, word, words } from './inputs.mjs';

const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const nested = (depth, inner) => (depth === 0 ? inner : { [word()]: nested(depth - 1, inner) });

function underEightSignatures(card) {
  const signer = newSigner();
  const [signature] = signCard({ ...card, name: 'Another' }, signer, { jwk: signer.jwk }).signatures;
  return { ...card, signatures: list(8, () => signature) };
}

const CARDS = {
  'A 440 KB card of skills': (host) => cardOfSize(host, 440),
  'A card of 6,000 one-word skills': (host) => cardFor(host, { skills: list(6000, (index) => `s${index}`) }),
  'A card of 9,900 numbers, 28 levels deep': (host) => cardFor(host, { extra: nested(28, list(9900, Number)) }),
  'A card with a price of 9,000 members': (host) =>
    cardFor(host, { pricing: Object.fromEntries(list(9000, (index) => [`${word()}${index}`, index])) }),
  'A card with 500 KB of markup and emoji in one string': (host) =>
    cardFor(host, { description: '<\u202e🌊&'.repeat(55_000) }),
  'A 440 KB card under eight wrong signatures': (host) => underEightSignatures(cardOfSize(host, 440)),
};

const document = (members) => ({
  agentdoc: 'v1',
  subject: { id: words(3) },
  sources: [],
  sections: {},
  not_stated: [],
  ...members,
});

const DOCUMENTS = {
  'An AgentDoc with 99,000 texts in one list': () =>
    document({ sections: { other: { items: list(99_000, () => `${words(4)}, a`) } } }),
  'An AgentDoc with 24,000 offerings': () =>
    document({
      sections: { sells: { offerings: list(24_000, () => ({ name: word(), does: words(18), price: words(1) })) } },
    }),
  'An AgentDoc with 20,000 sections': () =>
    document({
      sections: Object.fromEntries(list(20_000, (index) => [`s${index}`, { from: ['card'], says: word() }])),
    }),
  'An AgentDoc with 15,000 sources and 50,000 silences': () =>
    document({
      sources: list(15_000, (index) => ({ id: `s${index}`, kind: word() })),
      not_stated: list(50_000, (index) => `${word()}.${index}`),
    }),
};

export async function stalls({ site, web, api, page, create, vitals }) {
  async function longestStall(steps) {
    await vitals();
    let worst = { stallMs: 0 };
    for (const [step, run] of Object.entries(steps)) {
      await run();
      const { stallMs } = await vitals();
      if (stallMs > worst.stallMs) worst = { stallMs, step };
      if (process.env.BENCH_VERBOSE) console.error(`${step}: ${Math.round(stallMs)} ms`);
    }
    return [Math.round(worst.stallMs), worst.step];
  }
  const reading = (ids) => ({
    page: () => page(`/d/${ids[0]}`),
    'JSON pane': () => page(`/d/${ids[0]}/pane`),
    'check a bundle': async () => api('check', await call(`${site.origin}/d/${ids[0]}/bundle.json`)),
    'check against the sources': () => api('recheck', { id: ids[0] }),
    diff: () => page(`/diff?from=${ids[0]}&to=${ids[1]}`),
  });

  const rows = [['Input', 'Longest stall, ms', 'In']];
  for (const [name, make] of Object.entries(CARDS)) {
    const [host, ids] = [newHost(), []];
    const [first, second] = [JSON.stringify(make(host)), JSON.stringify(make(host))];
    const assemble = (card) => async () => {
      web.serve(cardUrl(host), card);
      ids.push(await create({ url: host, fresh: true, list: true }));
    };
    const steps = {
      assemble: assemble(first),
      'assemble again': assemble(second),
      ...reading(ids),
      lint: () => api('lint', first),
      preview: () => call(`${site.origin}/open`, asForm(first)),
    };
    rows.push([name, ...(await longestStall(steps))]);
  }
  for (const [name, make] of Object.entries(DOCUMENTS)) {
    const [content, ids] = [JSON.stringify(make()), []];
    const steps = {
      store: async () => ids.push(await create({ content }), await create({ content: JSON.stringify(make()) })),
      ...reading(ids),
      preview: () => call(`${site.origin}/open`, asForm(content)),
    };
    rows.push([name, ...(await longestStall(steps))]);
  }
  return rows;
}
