import { extname } from 'node:path';
import { readPackageFolder } from '../runtime/package-files.ts';
import type { Answer } from './route.ts';

const TYPES = new Map([
  ['.css', 'text/css; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.json', 'application/json'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
]);

export const IMMUTABLE = { 'cache-control': 'public, max-age=31536000, immutable' };

/** Every fixed file that the site serves, by path. */
export function readAssets(): Map<string, Answer> {
  const folders = [
    ['/', ['dist', 'client']],
    ['/interfaces/', ['content', 'interfaces']],
    ['/samples/', ['content', 'samples']],
  ] as const;
  return new Map(
    folders.flatMap(([prefix, folder]) =>
      [...readPackageFolder(...folder)].map(([path, body]): [string, Answer] => {
        const lifetime = path.startsWith('_astro/') ? IMMUTABLE : { 'cache-control': 'public, max-age=3600' };
        return [
          prefix + path,
          {
            type: TYPES.get(extname(path)) ?? 'text/plain; charset=utf-8',
            body,
            headers: { ...lifetime, 'access-control-allow-origin': '*' },
          },
        ];
      }),
    ),
  );
}
