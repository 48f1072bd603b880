import { pathToFileURL } from 'node:url';
import { packagePath } from '../runtime/package-files.ts';
import type { render } from './astro-entry.ts';
import type { Answer } from './route.ts';

let built: Promise<{ render: typeof render }> | undefined;

const SMALL_DOCUMENT = 200_000;

/** A page is quicker to render in one piece, but a huge one would then hold up other requests. */
async function isKnownSmall({ app, url }: App.Locals): Promise<boolean> {
  const id = /^\/d\/(\w+)$/.exec(url.pathname)?.[1];
  // If the store is down, the page itself says so.
  const size = id === undefined ? undefined : await app.store.sizeOf(id).catch(() => undefined);
  return size !== undefined && size < SMALL_DOCUMENT;
}

export async function renderPage(locals: App.Locals, init?: RequestInit): Promise<Answer> {
  built ??= import(pathToFileURL(packagePath('dist', 'server', 'entry.mjs')).href) as NonNullable<typeof built>;
  // Pages read their query from `locals`, which keeps a typed address out of anything that Astro logs.
  const request = new Request(`http://localhost${locals.url.pathname}`, init);
  const response = await (await built).render(request, locals, await isKnownSmall(locals));
  // Read in pieces, so that a huge page is never copied whole in one turn; sent whole, so that it is never cut short.
  const { 'content-type': type = 'text/html', ...headers } = Object.fromEntries(response.headers);
  return {
    status: response.status,
    type: type === 'text/html' ? 'text/html; charset=utf-8' : type,
    headers,
    body: Buffer.concat(await Array.fromAsync(response.body ?? [])),
  };
}
