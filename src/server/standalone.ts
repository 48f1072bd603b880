import type { App } from '../app/app.ts';
import { previewOf } from '../app/documents/view.ts';
import type { DocumentRecord } from '../document/record.ts';
import { readAssets } from './assets.ts';
import { renderPage } from './pages.ts';
import { hash } from 'node:crypto';

/** A document's page as one file, with its styles and script inside it and a policy that allows only those. */
export async function standalonePage(app: App, record: DocumentRecord): Promise<string> {
  const report = (error: unknown) => {
    throw error;
  };
  const { body } = await renderPage({
    app,
    url: new URL('http://localhost/standalone'),
    client: '',
    report,
    standalone: await previewOf(app, record),
  });
  const assets = readAssets();
  const allowed = { style: [] as string[], script: [] as string[] };
  function inlined(tag: 'style' | 'script', path: string): string {
    const text = new TextDecoder().decode(assets.get(path)?.body as Uint8Array);
    allowed[tag].push(`'sha256-${hash('sha256', text, 'base64')}'`);
    return `<${tag}${tag === 'script' ? ' type="module"' : ''}>${text}</${tag}>`;
  }
  // An agent's text cannot match these: its angle brackets and quotes are escaped.
  const page = new TextDecoder()
    .decode(body as Uint8Array)
    .replace(/<link rel="stylesheet" href="(\/_astro\/[\w.-]+)"\/?>/g, (_, path: string) => inlined('style', path))
    .replace(/<script type="module" src="(\/_astro\/[\w.-]+)"><\/script>/g, (_, path: string) =>
      inlined('script', path),
    );
  const policy = `default-src 'none'; style-src ${allowed.style.join(' ')}; script-src ${allowed.script.join(' ')}; base-uri 'none'; form-action 'none'`;
  return page.replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${policy}"><title>`);
}
