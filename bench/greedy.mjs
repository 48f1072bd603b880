// The worst that one client can do under the default limits. Each attempt meets a new process, for a few seconds.
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { dump } from 'js-yaml';
import { cardFor, cardUrl, newHost } from '../tests/support/agents.js';
import { call, chosen, list, toolCall, withSite } from './harness.mjs';
import { asForm, cardOfSize, word, words } from './inputs.mjs';
import { openApiOf, pageOf } from './sites.mjs';

const SECONDS = Number(process.env.BENCH_SECONDS ?? 5);
const MB = 1024 * 1024;

const hugeDocument = () =>
  JSON.stringify({
    agentdoc: 'v1',
    subject: { id: word() },
    sources: [],
    sections: { sells: { offerings: list(22_000, () => ({ name: word(), does: words(20), price: word() })) } },
    not_stated: [],
  });

/** So many at once, each beginning again as soon as it is answered or refused. */
function repeatedly(atOnce, action) {
  let [isOver, count] = [false, 0];
  for (let worker = 0; worker < atOnce; worker++)
    void (async () => {
      while (!isOver) await action(count++).catch(() => sleep(100));
    })();
  return () => (isOver = true);
}

/** Connections that send this and read nothing. */
function unread({ site }, count, textOf) {
  const sockets = list(count, (index) => {
    const socket = connect(new URL(site.origin).port, '127.0.0.1').on('error', () => undefined);
    for (const part of [textOf(index)].flat()) socket.pause().write(part);
    return socket;
  });
  return () => sockets.forEach((socket) => socket.destroy());
}
const get = (path) => `GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`;

const withStored = (attempt) => async (bench) =>
  attempt(bench, await bench.create({ content: hugeDocument() }), await bench.create({ content: hugeDocument() }));

/** Every agent has these files, and no two have the same bytes. */
const comparing = (filesOf) => (bench) => {
  bench.web.serve(cardUrl('*'), ({ host }) => cardFor(host));
  for (const [path, file] of Object.entries(filesOf()))
    bench.web.serve(`*${path}`, typeof file === 'string' ? ({ host }) => file.replace('We use', host) : file);
  return repeatedly(2, () => bench.api('compare', { urls: list(50, newHost) }));
};

const posting = (atOnce, path, optionsOf) => (bench) => {
  const options = optionsOf();
  return repeatedly(atOnce, () => call(bench.site.origin + path, options));
};

const ATTEMPTS = {
  'Pipelines 250 requests for a 4 MB document': withStored((bench, id) =>
    unread(bench, 4, () => get(`/d/${id}.json`).repeat(250)),
  ),
  'Asks for it on 250 connections, and reads none': withStored((bench, id) =>
    unread(bench, 250, () => get(`/d/${id}.json`)),
  ),
  'Asks for its pane on 900 connections, and reads none': withStored((bench, id) =>
    unread(bench, 900, () => get(`/d/${id}/pane`)),
  ),
  'Pipelines 100,000 small requests': (bench) => unread(bench, 20, () => get('/example').repeat(5000)),
  'Asks for its page with a new query each time': withStored(({ page }, id) =>
    repeatedly(100, (count) => page(`/d/${id}?via=host${count}`)),
  ),
  'Asks for batches of five diffs over MCP': withStored(({ mcp }, from, to) =>
    repeatedly(20, () => mcp(list(5, (id) => toolCall('diff_agentdocs', { from, to }, id)))),
  ),
  'Asks for the diff through the API': withStored(({ api }, from, to) =>
    repeatedly(20, () => api(`diff?from=${from}&to=${to}`)),
  ),
  'Asks for a page of middling size, 250 at once': async ({ create, page }) => {
    const id = await create({ content: JSON.stringify(cardOfSize(newHost(), 45)), read_site: false });
    return repeatedly(250, (count) => page(`/d/${id}?via=host${count}`));
  },
  'Leaves 100 uploads unfinished': (bench) => {
    const head = `POST /api/v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${12 * MB}\r\n\r\n`;
    const body = Buffer.alloc(11 * MB, ' ');
    return unread(bench, 100, () => [head, body]);
  },
  'Uploads compressed 4 MB documents': posting(100, '/api/v1/check', () => ({
    body: gzipSync(hugeDocument()),
    headers: { 'content-encoding': 'gzip' },
  })),
  'Previews 4 MB documents': posting(10, '/open', () => asForm(hugeDocument())),
  'Sends a form of 200,000 parts': posting(4, '/open', () => ({
    ...asForm(''),
    body: `${'--edge\r\ncontent-disposition: form-data; name="a"\r\n\r\n\r\n'.repeat(200_000)}--edge--\r\n`,
  })),
  'Sends a form of 6,000,000 fields': posting(4, '/keep', () => ({
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: 'a&'.repeat(6_000_000),
  })),
  'Sends a form of 6,000,000 escapes': posting(4, '/open', () => ({
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: `content=${'+%22'.repeat(3_000_000)}`,
  })),
  'Sends MCP 13 MB of names': ({ mcp }) => {
    const message = toolCall('<'.repeat(13 * MB), {});
    return repeatedly(4, () => mcp(message));
  },
  'Joins one large assembly 100 times': ({ web, api }) => {
    web.serve('*/agentdoc.json', hugeDocument());
    return repeatedly(100, () => api('docs', { url: 'https://a.test/agentdoc.json' }));
  },
  'Pastes 13 MB of markup': posting(4, '/open', () => asForm('<&\u202e\r\n'.repeat(1_900_000))),
  'Pastes a bundle that is cut short': posting(4, '/open', () =>
    asForm(
      `{"format":"agentdoc-bundle-v1","agentdoc":${hugeDocument().replace('}', `,"a":"${'\\n'.repeat(2 * MB)}"}`)}`,
    ),
  ),
  'Lints 120 KB cards, 200 at once': posting(200, '/api/v1/lint', () => ({
    body: JSON.stringify(cardFor(newHost(), { skills: list(9000, (index) => `s${index}`) })),
  })),
  'Compares agents with 440 KB cards': comparing(() => ({
    '/.well-known/agent-card.json': JSON.stringify({ ...cardOfSize('a.test', 440), name: 'We use' }),
  })),
  'Compares agents with a 2 MB page': comparing(() => ({ '/privacy': pageOf(2000) })),
  'Compares agents with a page of 99,000 lines': comparing(() => ({
    '/privacy': `<html>We use${'<p>a'.repeat(99_000)}`,
  })),
  'Compares agents with a 2 MB OpenAPI file': comparing(() => ({ '/openapi.json': openApiOf(2000, JSON.stringify) })),
  'Compares agents with one in YAML': comparing(() => ({ '/openapi.yaml': openApiOf(2000, dump) })),
  'Compares agents with YAML of a million values': comparing(() => ({
    '/openapi.yaml': `openapi: 3.1.0\ninfo: We use\npaths: [${'a,'.repeat(1_000_000)}]`,
  })),
  'Compares agents with 2 KB of YAML aliases': comparing(() => ({
    '/openapi.yaml': `openapi: 3.1.0\ninfo: {title: We use}\na: &a [${'{},'.repeat(300)}]\nb: [${'*a,'.repeat(300)}]`,
  })),
  'Compares agents whose errors are 16 MB': comparing(() => {
    const body = Buffer.alloc(16 * MB);
    return { '/.well-known/agent-card.json': (_request, response) => void response.writeHead(500).end(body) };
  }),
};

async function rowFor(name, begin) {
  const figures = await withSite(
    async (bench) => {
      await bench.vitals();
      const stop = await begin(bench);
      await sleep(SECONDS * 1000);
      const { busyMs, peakMb } = await bench.vitals();
      stop();
      return [busyMs, peakMb];
    },
    { AGENTDOC_RATE_LIMIT: '120' },
  );
  const row = [name, ...figures.map((figure) => figure.toFixed(0))];
  if (process.env.BENCH_VERBOSE) console.error(row.join(' | '));
  return row;
}

export async function greedy() {
  const rows = [['One client', 'Longest stall, CPU ms (goal 150)', 'Peak MB (goal 400)']];
  for (const [name, begin] of chosen(ATTEMPTS)) rows.push(await rowFor(name, begin));
  return rows;
}
