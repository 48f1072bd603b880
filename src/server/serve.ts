// This folder holds what the pages and endpoints need in order to be served. Here is the server that `agentdoc serve`
// runs around the Node adapter's handler.
import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { createApp } from '../app/app.ts';
import type { Settings } from '../app/site/settings.ts';
import { warmUp } from '../prose/warm-up.ts';
import { ASSEMBLY_LIMIT } from '../runtime/limits.ts';
import { Problem } from '../runtime/problem.ts';
import { QUESTIONS } from '../topics/index.ts';
import { redirectAstroLog } from './astro-log.ts';
import { createBoundedServer } from './connections.ts';
import { createListener } from './listener.ts';
import { createLog } from './log.ts';
import { renderPage } from './render-page.ts';
import { setCurrentSite } from './site.ts';

/** Long enough for an assembly that has just begun. With the time for closing, it is within the 15 seconds promised. */
const DRAIN_MS = (ASSEMBLY_LIMIT.seconds + 3) * 1000;
/** A database that hangs cannot be closed, and every link that was handed out is on its disk already. */
const CLOSE_MS = 1000;

/** Resolves to the address that it got. */
async function listen(server: Server, { host, port }: Settings): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    const why = code === 'EADDRINUSE' ? 'another program has that port' : code;
    throw new Problem('bad_request', `Cannot listen on ${host}:${port} (${why}). Set PORT or HOST to another.`);
  }
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

async function drain(server: Server): Promise<void> {
  const sweep = setInterval(() => server.closeIdleConnections(), 100);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(deadline);
}

/** Serves until SIGTERM or SIGINT, then finishes what it has begun. */
export async function serve(settings: Settings): Promise<void> {
  // On a machine with memory to spare, V8 would let the heap grow to four times what is in use before collecting it.
  setFlagsFromString('--heap-growing-percent=50');
  const log = createLog();
  const app = await createApp(settings, () => new Date(), log.report);
  setCurrentSite({ app, report: log.report });
  redirectAstroLog(log.astro);
  try {
    // Loads Astro, the highlighter and the passage finder now, so that no visitor waits for them.
    await renderPage('/example');
    for (const { cues } of QUESTIONS) if (cues) warmUp(cues);
    const server = createBoundedServer(settings, createListener(log));
    const url = await listen(server, settings);
    // The listeners stay, because npm and the launcher each pass the same signal on.
    const stopped = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
    log.event('listening', { url });
    console.error(`agentdoc-viewer is at ${url}`);

    await stopped;
    log.event('draining');
    await drain(server);
  } finally {
    await Promise.race([app.close(), sleep(CLOSE_MS)]);
  }
}
