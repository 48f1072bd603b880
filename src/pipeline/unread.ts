// What a document says of the sources, and the parts of sources, that could not be read.
import { isDeepStrictEqual } from 'node:util';
import type { Note, Unread } from '../document/schema/agentdoc.ts';
import type { Sections } from '../document/schema/sections.ts';
import { offeringSilence } from '../document/silence-words.ts';
import { coversPath } from '../document/silence.ts';
import type { UnreadPart } from '../formats/format.ts';
import { sourceKindOf } from '../formats/index.ts';
import { kindInWords } from '../formats/labels.ts';

/** `sells.offerings.<id>.price` is one offering's part of `sells.offerings.price`. */
const forAllOfferings = (path: string) => offeringSilence(path)?.general ?? path;

/** Keeps in `affects` the paths that nothing else filled, as `not_stated` spells them. */
export function narrowedTo(notStated: string[], entry: Unread): Unread {
  const silent = new Set(notStated);
  const sections = notStated.filter((path) => !path.includes('.'));
  function silentUnder(path: string): string[] {
    const general = forAllOfferings(path);
    if (silent.has(general) || sections.some((name) => coversPath(name, general))) return [general];
    if (general !== path) return silent.has(path) ? [path] : [];
    if (notStated.some((above) => coversPath(above, path))) return [path];
    return notStated.filter((below) => coversPath(path, forAllOfferings(below)));
  }
  const affects = [...new Set(entry.affects.flatMap(silentUnder))];
  return { ...entry, affects, could_fill: isDeepStrictEqual(affects, entry.affects) ? undefined : entry.affects };
}

/**
 * One entry for each fault in a source, however often it occurs there. Its note stands in the section, because another
 * source may fill the same path and leave no silence to show for it.
 */
export function unreadEntriesOf(reported: UnreadPart[]): { entry: Unread; note: Note }[] {
  const byFault = Map.groupBy(reported, ({ at, why }) => `${at[0]?.source.id ?? ''} ${why}`);
  return [...byFault.values()].flatMap((same) => {
    const [first] = same;
    const source = first?.at[0]?.source;
    if (!first || !source) return [];
    const { why, section } = first;
    const { kind, url } = source.entry;
    const parts = same.flatMap(({ at }) => at.map(({ pointer }) => pointer));
    const affects = [...new Set(same.flatMap((part) => part.affects ?? []))];
    const text = `Part of its ${kindInWords(kind).name.toLowerCase()} (${source.id}) could not be read. ${why}`;
    return {
      entry: { kind, url: source.via?.link.url ?? url, source: source.id, parts, why, affects },
      note: { code: 'part-unread', section, text },
    };
  });
}

/** Signed terms stand over every other source, so a section that was written without them says so, once. */
export function unreadTermsNotes(unread: Unread[], sections: Partial<Sections>, notes: Note[]): Note[] {
  const paths = unread.flatMap(({ kind, affects }) => (sourceKindOf(kind)?.offerings === 'sets-terms' ? affects : []));
  const text = 'It links to terms that could not be read. They may differ from what stands here.';
  return Object.keys(sections)
    .filter((name) => paths.some((path) => coversPath(name, path)))
    .filter((name) => !notes.some(({ code, section }) => code === 'terms-partial' && section === name))
    .map((section) => ({ code: 'terms-unread', section, text }));
}
