import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { App } from '../app/app.ts';
import { previewOf } from '../app/documents/view.ts';
import type { DocumentRecord } from '../document/record.ts';
import { packagePath } from '../runtime/package-files.ts';
import { asProblem } from '../runtime/problem.ts';
import { renderPage } from './render-page.ts';
import { setCurrentSite } from './site.ts';

/** The page may be printed to a terminal, and its attributes hold an agent's names exactly. A browser reads it the same. */
const withoutControls = (html: string) =>
  html.replace(/\r\n?/g, '\n').replace(/(?![\t\n])\p{Cc}/gu, (control) => `&#${control.charCodeAt(0)};`);

/** A document's page as one file, with its styles and script inside it and a policy that allows only those. */
export async function standalonePage(app: App, record: DocumentRecord): Promise<string> {
  setCurrentSite({ app, report: asProblem });
  const locals: Partial<App.Locals> = { standalone: await previewOf(app, record) };
  const response = await renderPage('/standalone', locals);
  if (!response.ok) throw locals.problem ?? new Error('The page could not be rendered.');

  const allowed = { style: [] as string[], script: [] as string[] };
  function inlined(tag: 'style' | 'script', path: string): string {
    const text = readFileSync(packagePath('dist', 'client', path), 'utf8');
    allowed[tag].push(`'sha256-${hash('sha256', text, 'base64')}'`);
    return `<${tag}${tag === 'script' ? ' type="module"' : ''}>${text}</${tag}>`;
  }
  // An agent's text cannot match these: its angle brackets and quotes are escaped.
  const page = withoutControls(await response.text())
    .replace(/<link rel="stylesheet" href="(\/_astro\/[\w.-]+)"\/?>/g, (_, path: string) => inlined('style', path))
    .replace(/<script type="module" src="(\/_astro\/[\w.-]+)"><\/script>/g, (_, path: string) =>
      inlined('script', path),
    );
  const policy = `default-src 'none'; style-src ${allowed.style.join(' ')}; script-src ${allowed.script.join(' ')}; base-uri 'none'; form-action 'none'`;
  return page.replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${policy}"><title>`);
}
