// A folder on this machine, answering for a host as a static web server would.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { unescape } from 'node:querystring';
import { withoutTrailingSlashes } from '../addresses/web-address.ts';
import { DOCUMENT_LIMIT } from '../runtime/limits.ts';
import { tooLarge } from './send.ts';
import { replyWith, type Transport } from './transport.ts';

/** Hosts serve no hidden file but the well-known folder. This also refuses `..`. */
const isServed = (path: string) => path.split(/[/\\]/).every((name) => !name.startsWith('.') || name === '.well-known');

/** The real path of a plain file inside the folder. A link that leads out of it counts as missing. */
function fileIn(root: string, path: string): string | undefined {
  try {
    const file = realpathSync(join(root, path));
    return file.startsWith(join(root, sep)) && statSync(file).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}

/** `base` is the address at which the top of the folder will be served. */
export function folderTransport(folder: string, base: URL): Transport {
  const root = realpathSync(folder);
  const prefix = `${withoutTrailingSlashes(base.pathname)}/`;
  return {
    serves: (hostname) => hostname === base.hostname,
    answer({ url: { pathname }, method }) {
      if (method !== 'GET') return replyWith(405);
      const path = unescape(pathname.slice(prefix.length));
      const isInside = `${pathname}/`.startsWith(prefix) && isServed(path);
      for (const name of isInside ? [path, `${path}.html`, `${path}/index.html`] : []) {
        const file = fileIn(root, name);
        if (!file) continue;
        if (statSync(file).size > DOCUMENT_LIMIT.bytes) throw tooLarge(DOCUMENT_LIMIT.bytes);
        return replyWith(200, readFileSync(file), name);
      }
      return replyWith(404);
    },
    txt: () => [],
  };
}
