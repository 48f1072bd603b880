// This folder holds canonical bytes, keys and signatures, and knows no format. Every check of a signature ends in
// one of the four states below.
import type { Json } from '../json/values.ts';

export const SIGNATURE_STATES = ['verified', 'unsigned', 'failed', 'not_checked'] as const;

/** Where a key was published. */
export interface KeyPlace {
  url: string;

  /** On the site that served the signed document. */
  ownSite: boolean;
}

export interface Verified {
  state: 'verified';
  /** RFC 7638 thumbprint for a JWS, nkey for the AgentDoc family. */
  key: string;
  /** RFC 7638 thumbprints of every key that verified, to tell whether one key signed two documents. */
  thumbprints: string[];
  /** For a card, each signature that verified. They may differ in key and in what they cover. */
  signatures?: Verified[];
  /** Absent when the document itself carries the key. */
  keyPlace?: KeyPlace;
  /** For a card, which payload form matched. */
  form?: string;
  /** Topmost parts that the signature ignores, less those that are merely empty or default. */
  uncovered: string[];
  /** Whether this very value, and all below it, is inside the bytes that verified. */
  covers: (pointer: string) => boolean;
}

/** What checking a signature found. `failed` blames the document; `not_checked` admits that we could not look. */
export type Verdict = Verified | { state: 'unsigned' } | { state: 'failed' | 'not_checked'; why: string };

export const UNSIGNED: Verdict = { state: 'unsigned' };
export const failed = (why: string): Verdict => ({ state: 'failed', why });
export const notChecked = (why: string): Verdict => ({ state: 'not_checked', why });

export const isCovered = (verdict: Verdict, pointer: string): boolean =>
  verdict.state === 'verified' && verdict.covers(pointer);

/** Given to a `KeyLoader` in place of an address, it asks for the key set of the site that served the signed file. */
export const SITE_KEYS = '/.well-known/jwks.json';

/** Gets a key set or DID document, from the network or from a bundle. */
export type KeyLoader = (url: string) => Promise<{ value: Json; place: KeyPlace } | { why: string }>;

export function whyUnverified(verdict: Verdict): string | undefined {
  if (verdict.state === 'unsigned') return 'It is not signed.';
  return verdict.state === 'verified' ? undefined : verdict.why;
}
