import { pathToFileURL } from 'node:url';
import { packagePath } from '../model/package-files.ts';
import type { render } from './astro-entry.ts';
import type { Answer } from './route.ts';

let built: Promise<{ render: typeof render }> | undefined;

export async function renderPage(locals: App.Locals, init?: RequestInit): Promise<Answer> {
  built ??= import(pathToFileURL(packagePath('dist', 'server', 'entry.mjs')).href) as NonNullable<typeof built>;
  // Pages read their query from `locals`, which keeps a typed address out of anything that Astro logs.
  const response = await (await built).render(new Request(`http://localhost${locals.url.pathname}`, init), locals);
  // Read in pieces, so that a huge page is never copied whole in one turn; sent whole, so that it is never cut short.
  const { 'content-type': type = 'text/html', ...headers } = Object.fromEntries(response.headers);
  return {
    status: response.status,
    type: type === 'text/html' ? 'text/html; charset=utf-8' : type,
    headers,
    body: Buffer.concat(await Array.fromAsync(response.body ?? [])),
  };
}
