import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { SMALL_MEMORY } from '../scripts/launcher/memory.mjs';
import { BINARY, startSite } from '../tests/support/site.js';
import { startWeb } from '../tests/support/web.js';

const keptAlive = new Agent({ keepAlive: true });
const MCP_HEADERS = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };

export const toolCall = (name, input, id = 1) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: input },
});

export const list = (length, make) => Array.from({ length }, (_, index) => make(index));

/** BENCH_ONLY=<pattern> chooses the inputs of a part by name. */
export const chosen = (inputs) =>
  Object.entries(inputs).filter(([name]) => new RegExp(process.env.BENCH_ONLY ?? '').test(name));

/** node:http, since fetch would cost more than most of what is being timed. */
export function call(url, { body, agent = keptAlive, headers } = {}) {
  return new Promise((resolve, reject) => {
    request(url, { method: body ? 'POST' : 'GET', agent, headers }, (response) => {
      const chunks = [];
      response.on('data', (chunk) => chunks.push(chunk));
      response.on('end', () => {
        const bytes = Buffer.concat(chunks);
        if (response.statusCode < 400) resolve(bytes);
        else reject(new Error(`${url} gave ${response.statusCode}: ${bytes.subarray(0, 300)}`));
      });
    })
      .on('error', reject)
      .end(body);
  });
}

export async function milliseconds(action) {
  const started = performance.now();
  await action();
  return performance.now() - started;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function medianTime(runs, action) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await milliseconds(() => action(run)));
  return median(times);
}

export function sixteenAtOnce(total, action) {
  let started = 0;
  const worker = async () => {
    while (started < total) await action(started++);
  };
  return Promise.all(Array.from({ length: 16 }, worker));
}

/** The stand-in web, with every answer held back. */
export const delayed = (web, ms) => ({
  serve: (url, page) =>
    web.serve(url, async (...asked) => (await sleep(ms), typeof page === 'function' ? page(...asked) : page)),
});

export async function withSite(measure, env) {
  const web = await startWeb();
  const monitor = new URL('monitor.mjs', import.meta.url).href;
  const site = await startSite(
    { ...web.env, ...SMALL_MEMORY, ...env },
    { command: [process.execPath, '--import', monitor, BINARY, 'serve'] },
  );
  const forget = setInterval(() => ([web.requests.length, site.output.logs] = [0, '']), 1000);
  const api = (path, body) =>
    call(`${site.origin}/api/v1/${path}`, {
      body: typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : body,
    });
  try {
    return await measure({
      site,
      web,
      api,
      page: (path) => call(site.origin + path, { headers: { 'accept-encoding': 'br, gzip' } }),
      mcp: (message) => call(`${site.origin}/mcp`, { headers: MCP_HEADERS, body: JSON.stringify(message) }),
      /** The id is read off the front of the answer, so that parsing a large document is not timed. */
      create: async (body) => /"id":"(\w+)"/.exec((await api('docs', body)).subarray(0, 50).toString())[1],
      async vitals() {
        // The monitor notices a stall at its next tick.
        await sleep(8);
        site.output.errors = '';
        process.kill(site.pid, 'SIGUSR2');
        while (!site.output.errors.includes('}')) await sleep(1);
        return JSON.parse(site.output.errors);
      },
    });
  } finally {
    clearInterval(forget);
    web.close();
    await site.stop('SIGKILL');
  }
}
