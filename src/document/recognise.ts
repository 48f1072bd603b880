// Whether a piece of JSON is an AgentDoc, in any of the ways in which one travels.
import { asObject, isObject, type Json, type JsonObject } from '../json/values.ts';
import { BUNDLE_LIMIT, DOCUMENT_LIMIT, type SizeLimit, SOURCE_LIMIT } from '../runtime/limits.ts';

export const BUNDLE_FORMAT = 'agentdoc-bundle-v1';

/** Only what calls itself an AgentDoc is parsed under the larger limit. */
export const limitFor = (bytes: Uint8Array): SizeLimit => {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (text.includes(`"${BUNDLE_FORMAT}"`)) return BUNDLE_LIMIT;
  return text.includes('"agentdoc') || text.includes('"not_stated"') ? DOCUMENT_LIMIT : SOURCE_LIMIT;
};

const isAgentDoc = (value: JsonObject) =>
  typeof value.agentdoc === 'string' ||
  (isObject(value.sections) && (Array.isArray(value.sources) || Array.isArray(value.not_stated)));

export const isWrappedAgentDoc = (value: JsonObject): boolean =>
  value.format === 'agentdoc-signed-v1' && isObject(value.doc);

/** The AgentDoc itself, out of the signed wrapper if it is in one. */
export const unwrapped = (doc: JsonObject): JsonObject => (isWrappedAgentDoc(doc) ? asObject(doc.doc) : doc);

export type RecognisedDocument = { kind: 'agentdoc'; doc: JsonObject } | { kind: 'bundle' };

export function recogniseDocument(value: Json): RecognisedDocument | undefined {
  if (!isObject(value)) return undefined;
  if (value.format === BUNDLE_FORMAT) return { kind: 'bundle' };
  if (isWrappedAgentDoc(value) || isAgentDoc(value)) return { kind: 'agentdoc', doc: value };
  // This is our own API's answer, saved to a file.
  if (isObject(value.agentdoc) && isAgentDoc(value.agentdoc)) return { kind: 'agentdoc', doc: value.agentdoc };
  return undefined;
}
