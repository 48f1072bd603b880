import { parseAddress } from '../addresses/typed-address.ts';
import { readContent, suppliedDocument } from '../app/documents/read-content.ts';
import type { DocumentRecord } from '../document/record.ts';
import { Problem } from '../runtime/problem.ts';

export const addressFrom = (input: unknown): URL =>
  parseAddress(typeof input === 'string' || input instanceof URL ? String(input) : '');

export function bytesOf(input: unknown): Uint8Array {
  if (input instanceof Uint8Array) return input;
  if (input instanceof Promise || input === undefined)
    throw new Problem('bad_request', 'Give a document, its JSON text or its bytes. Is an `await` missing?');
  return Buffer.from(typeof input === 'string' ? input : JSON.stringify(input));
}

export function documentFrom(input: unknown): DocumentRecord {
  const record = suppliedDocument(readContent(bytesOf(input)));
  if (!record) throw new Problem('unrecognised', 'That is not an AgentDoc or a bundle. Use assemble() to make one.');
  return record;
}

/** What the HTTP API would have given: no undefined members, and nothing shared with our own caches. */
export const asPlainJson = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;
