// What an operator does to their own files: draft, make a key, sign.
import { existsSync, readFileSync } from 'node:fs';
import { refuseRepeatedKey } from '../../crypto/repeated-keys.ts';
import { createSigner } from '../../crypto/signer.ts';
import { cursorOver } from '../../document/claim.ts';
import { a2aCard } from '../../formats/a2a/index.ts';
import { draftDescriptor } from '../../formats/descriptor/from-card.ts';
import { cardKeyOf } from '../../formats/index.ts';
import { recognise } from '../../formats/recognise.ts';
import { parseIfJson } from '../../json/parse.ts';
import { asObject, type JsonObject, objectsIn } from '../../json/values.ts';
import { Problem } from '../../runtime/problem.ts';
import type { Content } from '../documents/read-content.ts';
import { writeNewKey } from '../site/key-file.ts';

export function draftFromCard({ parsed, is }: Content): ReturnType<typeof draftDescriptor> {
  if (is.kind === 'card') return draftDescriptor(parsed.value, is.root);
  throw new Problem(
    'unrecognised',
    is.kind === 'unknown' ? is.why : 'A Descriptor is drafted from an agent card, and that is not one.',
  );
}

/** Makes a key only where there is none, so asking twice gives the same public half. */
export function makeKey(path: string): { isNew: boolean; nkey: string; jwk: JsonObject } {
  const isNew = !existsSync(path) && writeNewKey(path);
  const pem = readFileSync(path, 'utf8');
  try {
    const { nkey, jwk } = createSigner(pem);
    return { isNew, nkey, jwk };
  } catch {
    throw new Problem(
      'bad_request',
      `${path} is not an Ed25519 private key, and it was left as it is. Name another file.`,
    );
  }
}

/** A key set with this key in it, or nothing if it is there already. Other keys stay, since older files need them. */
export function withKey(keySet: Uint8Array | undefined, jwk: JsonObject, name: string): JsonObject | undefined {
  if (!keySet?.length) return { keys: [jwk] };
  const set = asObject(parseIfJson(keySet)?.value);
  if (!Array.isArray(set.keys))
    throw new Problem('bad_request', `${name} is not a key set, and it was left as it is. Name another file.`);
  return objectsIn(set.keys).some(({ kid }) => kid === jwk.kid) ? undefined : { ...set, keys: [...set.keys, jwk] };
}

/** Whether a file that is there may be replaced by a newly signed one: only by another edition of the same thing. */
export function isSameKind(existing: Uint8Array, { is }: Content): boolean {
  const parsed = parseIfJson(existing);
  const was = parsed && recognise(parsed.value);
  const formatOf = (one: Content['is']) => (one.kind === 'other' ? one.format : one.kind);
  return was !== undefined && formatOf(was) === formatOf(is);
}

/** The signed file is written from the parsed value, so a value that parsing changes would be signed as changed. */
function refuseInexact(key: string, value: unknown, context?: { source?: string }): unknown {
  const source = context?.source ?? '';
  const isRounded =
    typeof value === 'number' &&
    (!Number.isFinite(value) || (/^-?\d+$/.test(source) && String(value) !== source && value !== 0));
  if (!isRounded && key.isWellFormed() && (typeof value !== 'string' || value.isWellFormed())) return value;
  const fault = isRounded
    ? 'is a number too large to sign exactly. Write it as a string'
    : 'holds half of a Unicode character. Take that out';
  throw new Problem('unrecognised', `Its "${key.toWellFormed()}" ${fault}, and sign it again.`);
}

/** `digest` is what a card's terms extension commits to. */
export function signContent(
  { parsed, is }: Content,
  pem: string,
  jku: string | undefined,
  now: Date,
): { signed: JsonObject; digest?: string } {
  const signer = createSigner(pem);
  const document = asObject(parsed.value);
  const repeated = refuseRepeatedKey(parsed.text);
  if (repeated && 'why' in repeated) throw new Problem('unrecognised', repeated.why);
  JSON.parse(parsed.text, refuseInexact);
  if (is.kind === 'unknown') throw new Problem('unrecognised', is.why);
  const isCard = is.kind === 'card' && !is.root;
  const { sign } = is.kind === 'other' ? is.format : isCard ? a2aCard : {};
  if (!sign)
    throw new Problem('unrecognised', 'Only a card, a Descriptor or terms can be signed, each as a whole file.');
  return sign(document, { signer, now, jku, onlyKey: isCard ? cardKeyOf(cursorOver(document)) : undefined });
}
