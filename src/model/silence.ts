// Dotted paths in `not_stated` and `unread[].affects`, for a document of any revision.
import { type JsonObject, objectsIn, textsIn } from './json.ts';

/** The 13 sections of the format (§9.5), in its order. */
export const FORMAT_SECTIONS = [
  'identity',
  'shape',
  'asked',
  'role',
  'sells',
  'access',
  'refuses',
  'reaches',
  'leaves',
  'configs',
  'triggers',
  'handling',
  'standing',
] as const;

/** An entry covers itself and every path below it. */
export const coversPath = (entry: string, path: string): boolean => `${path}.`.startsWith(`${entry}.`);

/** `unread` where a source that could have spoken to this path, or to part of it, could not be read. */
export function silenceAt(doc: JsonObject, path: string): 'not_stated' | 'unread' | undefined {
  if (!textsIn(doc.not_stated).some((entry) => coversPath(entry, path))) return undefined;
  const affected = objectsIn(doc.unread).flatMap(({ affects }) => textsIn(affects));
  return affected.some((entry) => coversPath(entry, path) || coversPath(path, entry)) ? 'unread' : 'not_stated';
}
