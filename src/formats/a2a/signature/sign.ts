// Signing an operator's own card. Earlier signatures are dropped, since the card has presumably changed.
import { AgentCard } from '@a2a-js/sdk';
import { webUrl } from '../../../addresses/web-address.ts';
import { canonical, withoutSignatures } from '../../../crypto/canonical.ts';
import type { Signer } from '../../../crypto/signer.ts';
import { cursorOver } from '../../../document/claim.ts';
import { valueAt } from '../../../json/pointer.ts';
import type { JsonObject } from '../../../json/values.ts';
import { Problem } from '../../../runtime/problem.ts';
import type { SignOptions } from '../../format.ts';
import { versionOf } from '../endpoints.ts';
import { coverageOf } from './coverage.ts';
import { sdkPayload } from './payload-forms.ts';

/**
 * What a JavaScript SDK server sends once it has loaded a 1.0 card: its in-memory object, or that written back as JSON.
 * A form is left out if the signature over the SDK's own payload already covers all of it.
 */
function formsServedBySdk(body: JsonObject, signed: string): JsonObject[] {
  const loaded = AgentCard.fromJSON(body);
  const isCovered = (form: JsonObject) => sdkPayload(form) === signed && outsideSdkPayload(form).length === 0;
  return [loaded, AgentCard.toJSON(loaded)]
    .map((form) => withoutSignatures(JSON.parse(JSON.stringify(form)) as JsonObject))
    .filter((form) => !isCovered(form));
}

function outsideSdkPayload(body: JsonObject): string[] {
  const coverage = coverageOf(body, { name: 'sdk', text: sdkPayload(body) ?? '{}' });
  return 'conflict' in coverage ? [coverage.conflict] : coverage.uncovered;
}

const isLoadedBySdk = (body: JsonObject) => versionOf(cursorOver(body)) === '1.0' && sdkPayload(body) !== undefined;

/** The members of a 1.0 card that are lost when an official SDK loads it. */
export function droppedBySdk(card: JsonObject): string[] {
  const body = withoutSignatures(card);
  if (!isLoadedBySdk(body)) return [];
  const kept = JSON.parse(JSON.stringify(AgentCard.toJSON(AgentCard.fromJSON(body)))) as JsonObject;
  return outsideSdkPayload(body).filter((pointer) => valueAt(kept, pointer) === undefined);
}

/**
 * Signs the official SDK's form, so that its verifier agrees. Where that form leaves anything out, further signatures
 * cover the card exactly as written, and exactly as an SDK server sends it.
 */
export function signCard(card: JsonObject, signer: Signer, header: JsonObject): JsonObject {
  const body = withoutSignatures(card);
  const first = sdkPayload(body) ?? canonical(body);
  const forms = [body, ...(isLoadedBySdk(body) ? formsServedBySdk(body, first) : [])];
  const payloads = new Set([first, ...forms.map((form) => canonical(form))]);
  return { ...body, signatures: [...payloads].map((payload) => signer.detached({ typ: 'JOSE', ...header }, payload)) };
}

/** How a card's signature says where its key is. */
export function keyHeader({ signer, jku, onlyKey }: SignOptions): JsonObject {
  if (onlyKey && onlyKey.x !== signer.jwk.x) {
    throw new Problem(
      'bad_request',
      "This card has to be signed with its extension's publicJwk, and that is another key.",
    );
  }
  if (onlyKey) return { kid: onlyKey.kid };
  if (jku === undefined) return { jwk: signer.jwk };
  if (webUrl(jku)) return { jku };
  throw new Problem(
    'bad_request',
    'Give --jku as a whole address, such as https://agent.example/.well-known/jwks.json.',
  );
}
