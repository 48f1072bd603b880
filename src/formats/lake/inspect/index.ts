// Recognises Lake messages and credentials, and lays out those that are given together.
import { notChecked } from '../../../crypto/verdict.ts';
import { asObject, asText, isObject, type Json, type JsonObject, objectsIn } from '../../../json/values.ts';
import { yieldToEventLoop } from '../../../runtime/event-loop.ts';
import { type Inspected, type Inspection, inspection } from '../../inspection.ts';
import { LakeReader } from './documents.ts';
import { type LakeCredential, mandateLinks } from './mandate-links.ts';

const isJwt = (value: Json | undefined) => typeof value === 'string' && /^eyJ[\w-]+\.[\w-]+\.[\w-]*$/.test(value);

/** The Lake message in an A2A call or reply, as it is captured on the wire. */
function lakePartIn(value: Json): JsonObject | undefined {
  const { params, result } = asObject(value);
  const { parts } = asObject(asObject(params ?? result).message);
  return objectsIn(parts)
    .map(({ data }) => asObject(data))
    .find(({ lake }) => lake !== undefined);
}

function kindOf(value: Json): 'sealed' | 'message' | 'credential' | undefined {
  const { lake, sealed, envelope, payload, jws, credential } = asObject(value);
  if (lake !== undefined && typeof sealed === 'string') return 'sealed';
  if (isObject(asObject(envelope).payload) || (isObject(payload) && isObject(jws))) return 'message';
  return isJwt(credential ?? value) ? 'credential' : undefined;
}

export const isLakeDocument = (value: Json): boolean => kindOf(lakePartIn(value) ?? value) !== undefined;

const SEALED = "It is encrypted to its recipient's key, and its signature is inside.";

async function inspectOne(value: Json, reader: LakeReader): Promise<Inspection | undefined> {
  const document = asObject(value);
  const kind = kindOf(value);
  if (kind === 'message') return reader.message(document);
  if (kind === 'credential') return reader.credential(asText(document.credential ?? value) ?? '', document);
  if (!kind) return reader.card(value);
  const summary = 'A sealed Lake message. Only its recipient can read it.';
  const facts = [{ what: 'Signature', holds: null, text: SEALED }];
  return inspection('sealed-message', summary, notChecked(SEALED), facts, undefined);
}

export async function inspectLake(documents: Json[], now: Date): Promise<Inspected> {
  const reader = new LakeReader(now);
  await reader.meet(documents);
  const inspections = [];
  const credentials: LakeCredential[][] = [];
  for (const document of documents) {
    await yieldToEventLoop();
    inspections.push(await inspectOne(lakePartIn(document) ?? document, reader));
    credentials.push(reader.credentials.splice(0));
  }
  return { inspections, links: mandateLinks(credentials) };
}
