import { readdirSync, readFileSync } from 'node:fs';
import { findPackageJSON } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';

const ROOT = dirname(findPackageJSON(import.meta.url) ?? '.');

/** A file shipped with this package, whether the code runs from src/ or from a bundle. */
export const packagePath = (...parts: string[]): string => join(ROOT, ...parts);

/** Every file under a folder of this package, by its path from there. Requests are then answered without the disk. */
export function readPackageFolder(...folder: string[]): Map<string, Buffer> {
  const root = packagePath(...folder);
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(root, path).replaceAll(sep, '/'), readFileSync(path)]));
}
