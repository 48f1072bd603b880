// The AgentDoc family's signatures (Common Agent §8.1): Ed25519 over a tag, a line feed and the canonical document.

import type { Parsed } from '../json/parse.ts';
import { isWithin } from '../json/pointer.ts';
import { asObject, asText, type Json, type JsonObject, objectsIn } from '../json/values.ts';
import { canonical, withoutSignatures } from './canonical.ts';
import { verifyEd25519 } from './ed25519.ts';
import { ed25519Jwk, thumbprintOf } from './jwk.ts';
import { fromNkey, toNkey } from './nkey.ts';
import { refuseRepeatedKey } from './repeated-keys.ts';
import { failed, notChecked, UNSIGNED, type Verdict } from './verdict.ts';

const MOST_SIGNATURES = 4;
const outsideSignatures = (pointer: string) => !isWithin(pointer, '/signatures');

export function checkTagged(
  message: Buffer,
  by: Json | undefined,
  sig: Json | undefined,
  covers = outsideSignatures,
): Verdict {
  const publicKey = fromNkey(by);
  if (!publicKey) return notChecked('Its key is not written as an nkey, the only spelling that the format defines.');
  const signature = asText(sig) ?? '';
  // Either alphabet: older documents used base64url.
  if (!/^[\w+/-]{86}(==)?$/.test(signature) || !verifyEd25519(Buffer.from(signature, 'base64'), message, publicKey)) {
    return failed('The document does not match its signature.');
  }
  return {
    state: 'verified',
    key: toNkey(publicKey),
    thumbprints: [thumbprintOf(ed25519Jwk(publicKey))],
    uncovered: [],
    covers,
  };
}

export const taggedMessage = (tag: string, body: Json | undefined) => Buffer.from(`${tag}\n${canonical(body)}`);

/** Where the document says whose key must sign it, a good signature by any other key fails. */
interface Binding {
  key: Json | undefined;
  whose: string;
}

export function verifyEntries({ value, text }: Parsed, tag: string, entries: JsonObject[], binding?: Binding): Verdict {
  if (entries.length === 0) return UNSIGNED;
  const repeated = refuseRepeatedKey(text);
  if (repeated) return repeated;
  const message = taggedMessage(tag, withoutSignatures(asObject(value)));
  const verdicts = entries.slice(0, MOST_SIGNATURES).map((entry) => {
    const verdict = checkTagged(message, entry.by ?? entry.key, entry.sig);
    const isOutsider = verdict.state === 'verified' && binding && verdict.key !== binding.key;
    return isOutsider ? failed(`It is signed by ${verdict.key}, which is not ${binding.whose}.`) : verdict;
  });
  const first = (wanted: Verdict['state']) => verdicts.find(({ state }) => state === wanted);
  return first('verified') ?? first('failed') ?? first('not_checked') ?? UNSIGNED;
}

export const signatureEntries = ({ value }: Parsed) => objectsIn(asObject(value).signatures);

/** An entry with an unknown tag is somebody else's business (§9.11). */
export const verifyTagged = (parsed: Parsed, tag: string, binding?: Binding) =>
  verifyEntries(
    parsed,
    tag,
    signatureEntries(parsed).filter((entry) => entry.tag === tag),
    binding,
  );
