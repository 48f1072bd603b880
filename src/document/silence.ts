// Dotted paths in `not_stated` and `unread[].affects`.
import { MAX_DEPTH } from '../runtime/limits.ts';
import type { AgentDoc } from './schema/agentdoc.ts';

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

/** A path and those above it. No real path has more words than a document has levels. */
function lineage(path: string): string[] {
  let above = '';
  return [...path.split('.', MAX_DEPTH).map((word) => (above = above ? `${above}.${word}` : word)), path];
}

/** Tests whether a source that could have spoken to a path, or to part of it, could not be read. */
export function unreadPaths(doc: AgentDoc): (path: string) => boolean {
  const affected = new Set(doc.unread.flatMap(({ affects }) => affects));
  if (affected.size === 0) return () => false;
  const inPart = new Set([...affected].flatMap(lineage));
  return (path) => inPart.has(path) || lineage(path).some((above) => affected.has(above));
}

export function silenceAt(doc: AgentDoc, path: string): 'not_stated' | 'unread' | undefined {
  if (!doc.not_stated.some((entry) => coversPath(entry, path))) return undefined;
  return unreadPaths(doc)(path) ? 'unread' : 'not_stated';
}
