// Every feature through each interface, on three sizes of card.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { newPrivateKey } from '../src/crypto/signer.ts';
import { signCard } from '../src/formats/a2a/signature/sign.ts';
import { a2aEndpoint, cardUrl, newHost, newSigner } from '../tests/support/agents.js';
import { BINARY, cleanEnv } from '../tests/support/site.js';
import { call, medianTime, toolCall } from './harness.mjs';
import { asForm, cardOfSize } from './inputs.mjs';

/** Kilobytes, and how many times each feature is run on a card of that size. */
const SIZES = [
  [2, 51],
  [35, 15],
  [350, 5],
];
const COMMAND_RUNS = 3;
const REQUIRE = 'signed,answers,price<=0.05USD,retention<=30,region=eu,training=no,auth=bearer';

async function timeFeatures({ site, web, api, page, create, mcp }, kilobytes, runs, withCommands = true) {
  const signer = newSigner();
  function serveCards(prepare = (card) => card) {
    return Array.from({ length: runs }, () => {
      const host = newHost();
      const card = JSON.stringify(prepare(cardOfSize(host, kilobytes)));
      web.serve(cardUrl(host), card);
      return { host, card };
    });
  }
  const [agents, forMcp, forPage] = [serveCards(), serveCards(), serveCards()];
  const signed = serveCards((card) => signCard(card, signer, { jwk: signer.jwk }));
  const [ids, later, times] = [[], [], new Map()];
  const time = async (name, action, count = runs) => times.set(name, await medianTime(count, action));

  await time('API: assemble and probe', async (run) => ids.push(await create({ url: agents[run].host })));
  await time('API: assemble a signed card', (run) => create({ url: signed[run].host }));
  await time('API: paste a card', (run) => create({ content: agents[run].card }));
  await time('API: check against the sources', (run) => api('recheck', { id: ids[run] }));
  for (const { host, card } of agents) web.serve(cardUrl(host), card.replace('per-request', 'subscription'));
  await time('API: assemble again, and list', async (run) =>
    later.push(await create({ url: agents[run].host, fresh: true, list: true })),
  );
  const [documents, bundles] = [[], []];
  await time('API: get the document', async (run) => documents.push(await call(`${site.origin}/d/${ids[run]}.json`)));
  await time('API: get the bundle', async (run) =>
    bundles.push(await call(`${site.origin}/d/${ids[run]}/bundle.json`)),
  );
  await time('API: check', (run) => api('check', documents[run]));
  await time('API: check a bundle', (run) => api('check', bundles[run]));
  await time('API: lint', (run) => api('lint', agents[run].card));
  await time('API: inspect a Descriptor', (run) =>
    api('inspect', agents[run].card.replace('{', '{"format":"agent-descriptor-v1",')),
  );
  await time('API: diff', (run) => api(`diff?from=${ids[run]}&to=${later[run]}`));
  await time('API: answers and requirements', (run) => page(`/d/${ids[run]}/answers.json?require=${REQUIRE}`));
  await time('API: history', (run) => api(`history?url=${agents[run].host}`));
  await time('API: search', (run) => api(`agents?q=${agents[run].host}`));

  await time('Page: address to permalink', (run) => page(`/view?url=${forPage[run].host}`));
  await time('Page: first view', (run) => page(`/d/${ids[run]}`));
  await time('Page: repeat view', () => page(`/d/${ids.at(-1)}`));
  await time('Page: with requirements', (run) => page(`/d/${ids[run]}?require=${REQUIRE}`));
  await time('Page: source pane', (run) => page(`/d/${ids[run]}/pane/card`));
  await time('Page: JSON pane', (run) => page(`/d/${ids[run]}/pane`));
  await time('Page: preview a paste', (run) => call(`${site.origin}/open`, asForm(agents[run].card)));
  await time('Page: diff', (run) => page(`/diff?from=${ids[run]}&to=${later[run]}`));
  await time('Page: living link', (run) => page(`/agent?url=${agents[run].host}`));
  const { permalink } = JSON.parse(await api('compare', { urls: agents.slice(0, 5).map(({ host }) => host) }));
  // A search for spaces keeps every row, and a different one each time keeps the page out of the cache.
  await time('Page: comparison of five', (run) => page(`${new URL(permalink).pathname}?q=${'+'.repeat(run)}`));
  await time('Page: directory', (run) => page(`/directory?q=${agents[run].host}`));
  const comparison = new URL(permalink).pathname;
  const readAgain = () => call(`${site.origin}/compare/again`, { body: `id=${comparison.slice(-32)}` });
  await time('Watchlist of five: read again', readAgain);
  await time('Watchlist of five: CSV', () => page(`${comparison}.csv`));
  await time('Watchlist of five: feed', () => page(`${comparison}.atom`));
  await time("One agent's feed", (run) => page(`/agent.atom?url=${agents[run].host}`));

  const tool = (name, input) => mcp(toolCall(name, input));
  await time('MCP: assemble', (run) => tool('assemble_agentdoc', { url: forMcp[run].host }));
  await time('MCP: get', (run) => tool('get_agentdoc', { id: ids[run] }));
  await time('MCP: answers', (run) => tool('get_answers', { id: ids[run], require: REQUIRE }));
  await time('MCP: compare five', () => tool('compare_agents', { urls: forMcp.slice(0, 5).map(({ host }) => host) }));
  await time('MCP: check', (run) => tool('check_agentdoc', { id: ids[run] }));
  await time('MCP: diff', (run) => tool('diff_agentdocs', { from: ids[run], to: later[run] }));
  await time('MCP: search', (run) => tool('search_agents', { q: agents[run].host }));

  // The library reads its settings as the command line does.
  Object.assign(process.env, web.env);
  const library = await import('../dist/server/library.mjs');
  const [assembled, key] = [[], newPrivateKey()];
  await time('Library: assemble', async (run) => assembled.push(await library.assemble(agents[run].host)));
  await time('Library: answers', (run) => library.answers(assembled[run], REQUIRE));
  await time('Library: check', (run) => library.check(bundles[run]));
  await time('Library: diff', (run) => library.diff(documents[run], assembled[run]));
  await time('Library: lint', (run) => library.lint(agents[run].card));
  await time('Library: sign', (run) => library.signCard(agents[run].card, key));
  if (!withCommands) return times;

  const cwd = site.dataDir;
  writeFileSync(join(cwd, 'card.json'), agents[0].card);
  writeFileSync(join(cwd, 'doc.json'), documents[0]);
  const env = { ...cleanEnv(), ...web.env, AGENTDOC_DATA_DIR: join(cwd, 'cli') };
  const { host } = agents[0];
  const commands = {
    assemble: [host],
    'assemble --html': [host],
    check: ['doc.json'],
    lint: ['card.json'],
    diff: ['doc.json', 'doc.json'],
    compare: [host],
    'compare --csv': [host],
    init: ['card.json'],
    'sign --key signing-key.pem': ['card.json'],
  };
  for (const [command, args] of Object.entries(commands)) {
    const run = () =>
      promisify(execFile)(process.execPath, [BINARY, ...command.split(' '), ...args], { cwd, env, maxBuffer: 1e8 });
    await time(`CLI: ${command.replace(/ --key.*/, '')}`, run, COMMAND_RUNS);
  }
  return times;
}

export async function features(bench) {
  bench.web.serve('*/a2a', a2aEndpoint());
  // Once to warm the site up.
  await timeFeatures(bench, ...SIZES[0], false);
  const columns = [];
  for (const size of SIZES) columns.push(await timeFeatures(bench, ...size));
  const shown = (ms) => ms.toFixed(ms < 10 ? 1 : 0);
  return [
    ['Median ms', ...SIZES.map(([kilobytes]) => `${kilobytes} KB`)],
    ...[...columns[0].keys()].map((name) => [name, ...columns.map((times) => shown(times.get(name)))]),
  ];
}
