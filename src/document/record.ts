import type { JsonObject } from '../json/values.ts';
import type { AgentDoc } from './schema/agentdoc.ts';

export interface SourceBytes {
  /** The source's id in its document. */
  id: string;
  digest: string;
  bytes: Uint8Array;
}

/**
 * `assembled`: we fetched the sources. `pasted`: we assembled it from a card that a visitor pasted.
 * `supplied`: somebody else's AgentDoc, pasted or fetched, and kept as it came.
 */
export type Origin = 'assembled' | 'pasted' | 'supplied';

/** A document with what it takes to store it or show it. */
export interface DocumentRecord {
  /** Derived from the document's canonical bytes. */
  id: string;
  doc: AgentDoc;
  /** The JSON exactly as it was written or supplied. Somebody else's may hold anything, and may be in a wrapper. */
  original: JsonObject;
  /** The document as compact JSON. */
  json: string;
  origin: Origin;
  /** The agent's identity: the URL that finally served its card. Only on what belongs in its history. */
  agentUrl?: string;
  sources: SourceBytes[];
  /** It has just been read from a bundle, which promises the bytes of every source. This is not stored. */
  isBundle?: boolean;
}

/** Who signed the assembly, as this site checked it. */
export type AssemblySignature =
  | { by: 'this-site' | 'another-key'; key: string }
  | { by: 'nobody' }
  | { by: 'unproven'; signature: 'failed' | 'not_checked'; why: string };
