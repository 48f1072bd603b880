import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { destination, pino } from 'pino';
import { createApp } from '../app/app.ts';
import type { Settings } from '../app/settings.ts';
import { ASSEMBLY_LIMIT } from '../model/limits.ts';
import { createHandler } from './handler.ts';
import { renderPage } from './pages.ts';

/** Long enough for an assembly that has just begun. */
const DRAIN_MS = (ASSEMBLY_LIMIT.seconds + 5) * 1000;

/** Serves until SIGTERM or SIGINT, then finishes what it has begun. */
export async function serve(settings: Settings): Promise<void> {
  const output = destination({ sync: false, minLength: 4096, maxLength: 4 * 1024 * 1024, periodicFlush: 200 });
  const log = pino({ base: undefined, timestamp: pino.stdTimeFunctions.isoTime }, output);
  const app = await createApp(settings);
  // Loads Astro and the highlighter now, so that no visitor waits for them.
  await renderPage({
    app,
    url: new URL('http://localhost/example'),
    client: '',
    report: (error) => {
      throw error;
    },
  });

  const server = createServer({ requestTimeout: 60_000, keepAliveTimeout: 65_000 }, createHandler(app, log));
  await once(server.listen(settings.port, settings.host), 'listening');
  const url = `http://${settings.host.includes(':') ? `[${settings.host}]` : settings.host}:${(server.address() as AddressInfo).port}`;
  log.info({ url }, 'listening');
  log.flush();
  console.error(`agentdoc-viewer is at ${url}`);

  // The listeners stay, because npm and the launcher each pass the same signal on.
  await new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  log.info('draining');
  const sweep = setInterval(() => server.closeIdleConnections(), 100);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(deadline);
  await app.close();
}
