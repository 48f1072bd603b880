// Takes each input in which lists could multiply through every route, at its largest size and at a tenth of that.
// BENCH_VERBOSE=1 prints every step.
import { cardUrl, newHost, serveSigned, termsFor } from '../tests/support/agents.js';
import { call, chosen, toolCall } from './harness.mjs';
import { asForm } from './inputs.mjs';
import { AGENTS, DOCUMENTS, makerFor } from './multiplying.mjs';

const REQUIRE = `require=${encodeURIComponent('signed, price<=5 USD, retention<=30, region=eu, auth=bearer, sells.offerings.price')}`;
/** A step that takes less than this is counted as taking this, since its time is then mostly noise. */
const LEAST_MS = 10;

const callTool = ({ mcp }, name, input) => mcp(toolCall(name, input));

function readingSteps(bench, ids) {
  const { site, api, page } = bench;
  return {
    page: () => page(`/d/${ids[1]}?${REQUIRE}`),
    'page, with changes': () => page(`/d/${ids[1]}?since=${ids[0]}`),
    answers: () => page(`/d/${ids[1]}/answers.json?${REQUIRE}`),
    list: () => page(`/d/${ids[1]}/list?part=also-stated&from=400`),
    'list, at its end': () => page(`/d/${ids[1]}/list?section=sells&from=9999999`),
    pane: () => page(`/d/${ids[1]}/pane`),
    check: async () => api('check', await call(`${site.origin}/d/${ids[1]}/bundle.json`)),
    recheck: () => api('recheck', { id: ids[0] }),
    'diff page': () => page(`/diff?from=${ids[0]}&to=${ids[1]}`),
    diff: () => api(`diff?from=${ids[0]}&to=${ids[1]}`),
    'MCP answers': () => callTool(bench, 'get_answers', { id: ids[1] }),
    'MCP diff': () => callTool(bench, 'diff_agentdocs', { from: ids[0], to: ids[1] }),
  };
}

function agentSteps(bench, make) {
  const { site, web, api, page, create } = bench;
  const [host, ids, comparisons] = [newHost(), [], []];
  let card;
  function publish(seed) {
    const { files = {}, terms = [termsFor()], ...members } = make(seed);
    const isSigned = members.descriptor || !members.card;
    card = serveSigned(web, { host, terms: isSigned ? terms : [], ...members }).files.card;
    if (!isSigned) web.serve(`${host}/.well-known/agent-descriptor.json`, undefined);
    for (const [path, file] of Object.entries(files)) web.serve(host + path, file);
  }
  async function assemble(seed) {
    publish(seed);
    ids.push(await create({ url: cardUrl(host), fresh: true, list: true }));
  }
  const again = () => call(`${site.origin}/progress/again`, { body: `id=${comparisons[0]}` });
  const noteComparison = (answer) => comparisons.push(/\/compare\/(\w{32})/.exec(answer)[1]);
  return {
    assemble: () => assemble(1),
    compare: async () => noteComparison(await api('compare', { urls: [host] })),
    'assemble again': () => assemble(2),
    ...readingSteps(bench, ids),
    "a source's pane": async () => {
      const { sources } = JSON.parse(await call(`${site.origin}/d/${ids[1]}.json`));
      for (const { id, digest } of sources.slice(0, 8)) if (digest) await page(`/d/${ids[1]}/pane/${id}`);
    },
    'compare again': async () => noteComparison(await again()),
    'comparison page': () => page(`/compare/${comparisons[1]}?${REQUIRE}&q=tide&sort=price`),
    CSV: () => page(`/compare/${comparisons[1]}.csv?${REQUIRE}`),
    feeds: async () => [await page(`/compare/${comparisons[1]}.atom`), await page(`/agent.atom?url=${host}`)],
    history: () => page(`/agent?url=${host}`),
    directory: () => page(`/directory?${REQUIRE}`),
    'MCP compare': () => callTool(bench, 'compare_agents', { urls: [host] }),
    lint: () => api('lint', card),
    preview: () => call(`${site.origin}/open`, asForm(JSON.stringify(card))),
  };
}

function documentSteps(bench, make) {
  const empty = {
    agentdoc: 'v1',
    subject: { id: 'a' },
    sources: [],
    sections: { sells: { from: [] } },
    not_stated: [],
  };
  const [first, second] = [1, 2].map((seed) => JSON.stringify({ ...empty, ...make(seed) }));
  const ids = [];
  return {
    store: async () => ids.push(await bench.create({ content: first }), await bench.create({ content: second })),
    ...readingSteps(bench, ids),
    preview: () => call(`${bench.site.origin}/open`, asForm(first)),
  };
}

/** A refusal is timed like any other answer. Once the first step is refused, there is nothing to read. */
async function measure({ vitals }, steps) {
  const results = [];
  await vitals();
  for (const [step, run] of Object.entries(steps)) {
    const refusal = await run().then(
      () => undefined,
      (error) => (/gave 4/.test(error.message) ? error.message : Promise.reject(error)),
    );
    results.push({ step, refusal, ...(await vitals()) });
    if (refusal && results.length === 1) break;
  }
  return results;
}

async function rowFor(bench, name, [most, make], stepsOf) {
  const at = (size) =>
    measure(
      bench,
      stepsOf(bench, (seed) => make(makerFor(size, seed))),
    );
  const [small, large] = [await at(most / 10), await at(most)];
  const steps = large.map((one, index) => ({
    ...one,
    growth: one.cpuMs / Math.max(LEAST_MS, small[index]?.cpuMs ?? 0),
  }));
  for (const { step, cpuMs, growth, busyMs, peakMb, refusal = '' } of process.env.BENCH_VERBOSE ? steps : []) {
    const figures = `${cpuMs.toFixed(0)} ms, ×${growth.toFixed(1)}, stall ${busyMs.toFixed(0)} ms, ${peakMb.toFixed(0)} MB`;
    console.error(`${name} / ${step}: ${figures} ${refusal}`);
  }
  function worst(figure) {
    const [{ step, [figure]: value }] = steps.toSorted((a, b) => b[figure] - a[figure]);
    return `${value.toFixed(0)} (${step})`;
  }
  return [name, most, worst('growth'), worst('cpuMs'), worst('busyMs'), large.at(-1).peakMb.toFixed(0)];
}

export async function growth(bench) {
  const rows = [
    ['Lists', 'Items', 'Times the cost of a tenth', 'Most CPU, ms', 'Longest stall, CPU ms', 'Peak MB so far'],
  ];
  for (const [inputs, stepsOf] of [
    [AGENTS, agentSteps],
    [DOCUMENTS, documentSteps],
  ]) {
    for (const [name, input] of chosen(inputs)) rows.push(await rowFor(bench, name, input, stepsOf));
  }
  return rows;
}
