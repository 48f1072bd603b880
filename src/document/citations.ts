// Finding the citation of a value.
import { parentOf } from '../json/pointer.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import type { AgentDoc } from './schema/agentdoc.ts';

export interface Cited {
  source: string;
  pointer?: string;
  signed: boolean;
}

function commonAncestor(a: string, b: string): string {
  let shared = a;
  while (shared !== '' && !`${b}/`.startsWith(`${shared}/`)) shared = parentOf(shared);
  return shared;
}

export type CitationIndex = (at: string) => Cited[];

/** The citations at, above or below a pointer: one for each source, signed only if all from that source are. */
function indexCitations(doc: AgentDoc): CitationIndex {
  const exact = new Map<string, Cited[]>();
  const below = new Map<string, Cited[]>();
  for (const { at, source, pointer, signed } of doc.citations) {
    if (!source) continue;
    const cited = { source, pointer, signed };
    getOrMake(exact, at, () => []).push(cited);
    // No value is deeper than the limit on depth.
    for (let above = at, steps = 0; above !== '' && steps < 40; above = parentOf(above), steps++) {
      const known = getOrMake(below, above, () => []);
      const same = known.length < 40 ? known.find((other) => other.source === source) : known[0];
      if (!same) known.push({ ...cited });
      else {
        same.signed &&= cited.signed;
        same.pointer =
          same.pointer === undefined || cited.pointer === undefined
            ? undefined
            : commonAncestor(same.pointer, cited.pointer);
      }
    }
  }
  return (at) => {
    const inside = below.get(at);
    if (inside) return inside;
    for (let above = parentOf(at); above !== ''; above = parentOf(above)) {
      const found = exact.get(above);
      if (found) return found;
    }
    return [];
  };
}

const indexes = new WeakMap<AgentDoc, CitationIndex>();

/** A finished document never changes, so it is indexed once, when a citation is first wanted. */
export const citationsOf =
  (doc: AgentDoc): CitationIndex =>
  (at) =>
    getOrMake(indexes, doc, () => indexCitations(doc))(at);
