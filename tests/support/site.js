// The built site, as a process of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const BINARY = fileURLToPath(new URL('../../bin/agentdoc.mjs', import.meta.url));

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'agentdoc-test-'));

/** The developer's own settings must not reach a site under test. */
export const cleanEnv = () =>
  Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(AGENTDOC_|DATABASE_URL$|HOST$|PORT$|(HTTPS?|NO)_PROXY$)/i.test(name),
    ),
  );

export async function startSite(env = {}, { command = [process.execPath, BINARY, 'serve'], cwd } = {}) {
  const dataDir = env.AGENTDOC_DATA_DIR ?? scratchFolder();
  const child = spawn(command[0], command.slice(1), {
    cwd,
    env: { ...cleanEnv(), PORT: '0', AGENTDOC_RATE_LIMIT: '0', AGENTDOC_DATA_DIR: dataDir, ...env },
  });
  const exited = once(child, 'close');
  const output = { logs: '', errors: '' };
  child.stdout.on('data', (chunk) => (output.logs += chunk));
  child.stderr.on('data', (chunk) => (output.errors += chunk));
  const origin = await new Promise((resolve, reject) => {
    // `agentdoc serve` names its address on standard error, and `astro dev` on standard output.
    function look() {
      const found = /is at (http\S+)\n/.exec(output.errors) ?? /Local +(http:[^\s]+)\/\s/.exec(output.logs);
      if (!found) return;
      for (const stream of [child.stdout, child.stderr]) stream.off('data', look);
      resolve(found[1]);
    }
    for (const stream of [child.stdout, child.stderr]) stream.on('data', look);
    exited.then(() => reject(new Error(`The site did not start: ${output.errors}`)), reject);
  });

  const get = (path, init) => fetch(origin + path, { redirect: 'manual', ...init });
  async function api(path, body, headers) {
    const sent = typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
    const response = await get(
      `/api/v1/${path}`,
      body === undefined ? { headers } : { method: 'POST', body: sent, headers },
    );
    return { status: response.status, headers: response.headers, body: await response.json() };
  }
  async function create(request) {
    const { status, body } = await api('docs', request);
    if (status !== 200) throw new Error(`${status} ${body.code}: ${body.detail}`);
    return { id: body.id, doc: body.agentdoc };
  }

  return {
    origin,
    dataDir,
    output,
    pid: child.pid,
    get,
    api,
    assemble: (url, options) => create({ url, ...options }),
    paste: (content) => create({ content: typeof content === 'string' ? content : JSON.stringify(content) }),
    /** The text of a page, less its JSON panes. */
    text: async (path) =>
      (await (await get(path)).text())
        .replace(/<pre\b[^]*?<\/pre>|<[^>]*>/g, ' ')
        .replace(/&(#39|quot|lt|gt|amp);/g, (_, name) => ({ '#39': "'", quot: '"', lt: '<', gt: '>', amp: '&' })[name])
        .replace(/\s+/g, ' '),
    /** Resolves to the exit code. */
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      const [code] = await exited;
      if (!env.AGENTDOC_DATA_DIR) rmSync(dataDir, { recursive: true, force: true });
      return code;
    },
  };
}
