import type { Generated } from 'kysely';
import type { Origin } from '../document/record.ts';

/** Signed JSON is kept as text, so that it comes back byte for byte. Flags are 0 or 1 on both engines. */
export interface Tables {
  /** A removed document keeps its row, emptied, so that its address can answer 410 and cannot be filled again. */
  documents: {
    id: string;
    origin: Origin;
    agent_url: string | null;
    stored_at: string;
    removed_at: string | null;
    json: string;
  };
  /** `digest` is of the bytes as they were received. With an `encoding`, they are stored compressed. */
  blobs: { digest: string; bytes: Uint8Array; encoding: 'br' | null };
  /** `source_id` is a JSON string: a supplied id may hold a NUL, which PostgreSQL's text may not. */
  document_sources: { document_id: string; source_id: string; digest: string };
  /** The bytes that each document added, if this site did not fetch it from an agent. */
  pasted: { document_id: string; bytes: number };
  /** Each time that an address was read. An outage has one row, however long it lasts. */
  snapshots: {
    agent_url: string;
    /** Its place in that address's history, from 1. Two assemblies at once cannot both take it. */
    ordinal: number;
    /** It is empty where there is `trouble`. */
    document_id: string;
    assembled_at: string;
    /** Why no document could be made. */
    trouble: string | null;
    /** The address that served the document, if that is another. */
    moved_to: string | null;
    /** When this address was last asked for everything, if that was earlier than this reading. */
    read_at: string | null;
  };
  /** How far `runs` has been derived from an address's snapshots, and by which version. */
  timelines: { agent_url: string; version: string; ordinal: number };
  /** A run is a stretch of snapshots in which nothing changed. It is known by the ordinal that began it. */
  runs: { agent_url: string; ordinal: number; at: string; json: string };
  /** `row` and the search keys are derived from the document, and are made again when `version` is not the current one. */
  listings: {
    seq: Generated<number>;
    agent_url: string;
    document_id: string;
    row: string;
    version: string;
    /** Until then its endpoint's answer counts. */
    answers_until: string;
  };
  /** The search index: words and facets alike, so that both engines answer with one query. */
  listing_terms: { term: string; listing: number };
  comparisons: { id: string; json: string };
  site_keys: { nkey: string; first_used_at: string };
  memos: { key: string; until: string; value: string | null };
}

export const TABLE_KEYS = {
  documents: ['id'],
  blobs: ['digest'],
  document_sources: ['document_id', 'source_id'],
  pasted: ['document_id'],
  snapshots: ['agent_url', 'ordinal'],
  timelines: ['agent_url'],
  runs: ['agent_url', 'ordinal'],
  listings: ['seq'],
  listing_terms: ['term', 'listing'],
  comparisons: ['id'],
  site_keys: ['nkey'],
  memos: ['key'],
} satisfies Record<keyof Tables, string[]>;
