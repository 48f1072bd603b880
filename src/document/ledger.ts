// Turns drafts into JSON, and keeps the account of where every value came from.
import { isCovered } from '../crypto/verdict.ts';
import { overLimit } from '../json/parse.ts';
import { leavesOf, parentOf } from '../json/pointer.ts';
import { looksLikeCredential } from '../json/secrets.ts';
import type { Json, JsonObject } from '../json/values.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { DOCUMENT_LIMIT } from '../runtime/limits.ts';
import { type Claim, type IsBinding, isClaim } from './claim.ts';
import { isFormatWord } from './draft.ts';
import type { Source } from './evidence.ts';
import type { AgentDoc, Citation } from './schema/agentdoc.ts';

/** A citation is five values, so this many is already past a document's limit. */
export const MOST_CITATIONS = DOCUMENT_LIMIT.values / 5;

export const tooMuchToHold = () => overLimit(`what ${DOCUMENT_LIMIT.of} can hold`, '4 MB and 100,000 values');

export class Ledger {
  readonly citations: Citation[] = [];
  /** For each source, the values and subtrees that are accounted for. */
  readonly #taken = new Map<string, Set<string>>();
  #from = new Set<string>();
  #cited = 0;

  /** A finished section with its `from`, or nothing if it states nothing. */
  section(name: string, draft: object): JsonObject | undefined {
    this.#from = new Set();
    const section = this.#write(draft, `/sections/${name}`) as JsonObject | undefined;
    return section && this.#from.size > 0 ? { from: [...this.#from], ...section } : undefined;
  }

  /** Keeps these parts of a source out of `also_stated`. */
  take({ id }: { id: string }, pointers: string[]): void {
    const taken = getOrMake(this.#taken, id, () => new Set());
    for (const pointer of pointers) taken.add(pointer);
  }

  /** Takes claims that only repeat what a section holds already. */
  takeRepeated(draft: unknown): void {
    if (isClaim(draft)) this.take(draft.source, draft.takes);
    else if (!isFormatWord(draft)) for (const part of Object.values(draft ?? {})) this.takeRepeated(part);
  }

  /** The scalars of a source that no section took, apart from bindings and whatever looks like a credential. */
  leftovers(source: Source, isBinding?: IsBinding): { also: AgentDoc['also_stated']; withheld: string[] } {
    const taken = new Set(this.#taken.get(source.id)).add(`${source.root ?? ''}/signatures`);
    const isTaken = (pointer: string): boolean => pointer !== '' && (taken.has(pointer) || isTaken(parentOf(pointer)));
    const also: AgentDoc['also_stated'] = [];
    const withheld: string[] = [];
    for (const [pointer, value] of leavesOf(source.value)) {
      if (value === null || value === '' || isTaken(pointer)) continue;
      const isSecret = typeof value === 'string' && looksLikeCredential(pointer, value);
      if (isSecret || isBinding?.(pointer, value)) withheld.push(pointer);
      else also.push({ source: source.id, pointer, value, signed: isCovered(source.verdict, pointer) });
    }
    return { also, withheld };
  }

  #cite({ source, pointer, restated, takes, value }: Claim<Json>, at: string): void {
    if (restated && !restated.at.test(at)) throw new Error(`No closed table lets a value be restated at ${at}.`);
    const signed = 'verdict' in source && pointer !== undefined && isCovered(source.verdict, pointer);
    this.citations.push({
      at,
      source: source.id,
      ...(pointer !== undefined && { pointer }),
      signed,
      ...(restated && { restated: true }),
    });
    // One long clause may be quoted under many offerings.
    this.#cited += typeof value === 'string' ? value.length : takes.length;
    if (this.citations.length > MOST_CITATIONS || this.#cited > DOCUMENT_LIMIT.bytes) {
      throw tooMuchToHold();
    }
    this.#from.add(source.id);
    this.take(source, takes);
  }

  #write(draft: unknown, at: string): Json | undefined {
    if (isClaim(draft)) {
      this.#cite(draft, at);
      return draft.value;
    }
    if (isFormatWord(draft)) {
      if (draft.refersTo) this.#from.add(draft.refersTo.id);
      return draft.value;
    }
    if (Array.isArray(draft)) {
      const items: Json[] = [];
      for (const item of draft) {
        const written = this.#write(item, `${at}/${items.length}`);
        if (written !== undefined) items.push(written);
      }
      return items.length > 0 ? items : undefined;
    }
    let members: JsonObject | undefined;
    for (const [key, part] of Object.entries(draft ?? {})) {
      const written = part === undefined ? undefined : this.#write(part, `${at}/${key}`);
      if (written !== undefined) (members ??= {})[key] = written;
    }
    return members;
  }
}
