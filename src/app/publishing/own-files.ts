// What an operator does to their own files: draft, make a key, sign.
import { readFileSync } from 'node:fs';
import { webUrl } from '../../addresses/web-address.ts';
import { canonical, digestOf } from '../../crypto/canonical.ts';
import { refuseRepeatedKey } from '../../crypto/repeated-keys.ts';
import { createSigner, type Signer } from '../../crypto/signer.ts';
import { timestamp } from '../../document/evidence.ts';
import { signCard, signDescriptor, signTerms } from '../../formats/a2a/signature/sign.ts';
import { draftDescriptor } from '../../formats/descriptor/from-card.ts';
import { lakeIdentity } from '../../formats/lake/identity.ts';
import { cursorOver } from '../../formats/recognise.ts';
import { asObject, type JsonObject } from '../../json/values.ts';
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

export function makeKey(path: string): { nkey: string; keys: JsonObject[] } {
  if (!writeNewKey(path))
    throw new Problem('bad_request', `${path} already exists, and a key is never overwritten. Name another file.`);
  const { nkey, jwk } = createSigner(readFileSync(path, 'utf8'));
  return { nkey, keys: [jwk] };
}

/** How a card's signature says where its key is. */
function keyHeader(card: JsonObject, signer: Signer, jku: string | undefined): JsonObject {
  const lakeKey = lakeIdentity(cursorOver(card))?.key;
  if (lakeKey && lakeKey.x !== signer.jwk.x) {
    throw new Problem('bad_request', "A Lake card is signed with its extension's publicJwk, and that is another key.");
  }
  if (lakeKey) return { kid: lakeKey.kid };
  if (jku === undefined) return { jwk: signer.jwk };
  if (!webUrl(jku))
    throw new Problem(
      'bad_request',
      'Give --jku as a whole address, such as https://agent.example/.well-known/jwks.json.',
    );
  return { jku };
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
  if (is.kind === 'descriptor') return { signed: signDescriptor(document, signer) };
  if (is.kind === 'terms') {
    const signed = signTerms(document, signer, timestamp(now));
    return { signed, digest: digestOf(canonical(signed)) };
  }
  if (is.kind !== 'card' || is.root)
    throw new Problem('unrecognised', 'Only a card, a Descriptor or terms can be signed, each as a whole file.');
  return { signed: signCard(document, signer, keyHeader(document, signer, jku)) };
}
