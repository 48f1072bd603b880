import canonicalize from 'canonicalize';
import { hash } from 'node:crypto';
import type { Json, JsonObject } from '../json/values.ts';

/** RFC 8785. */
export const canonical = (value: Json | undefined): string => canonicalize(value) ?? '';

/** What every signature in the family and in A2A is made over: the document less its signatures. */
export const withoutSignatures = ({ signatures, ...rest }: JsonObject): JsonObject => rest;

export const digestOf = (bytes: Uint8Array | string): string => `sha256:${hash('sha256', bytes)}`;

/** Publishers hash either the bytes served or their canonical form, and some leave off the prefix. */
export function digestMatches(digest: string, bytes: Uint8Array, value?: Json): boolean {
  const wanted = digest.toLowerCase().replace(/^(sha256:)?/, 'sha256:');
  return wanted === digestOf(bytes) || (value !== undefined && wanted === digestOf(canonical(value)));
}

/** 128 bits of hash, for a permalink. */
export const shortId = (text: string): string => hash('sha256', text).slice(0, 32);

/** Takes the canonical body where the caller has just made it for signing. */
export const documentId = (doc: JsonObject, body = canonical(withoutSignatures(doc))): string =>
  shortId(`${body}\n${canonical(doc.signatures)}`);
