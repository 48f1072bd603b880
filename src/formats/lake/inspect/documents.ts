// Lake messages and credentials. Only what is decoded from signed bytes is shown, never a readable `decoded` copy.
import { isDeepStrictEqual } from 'node:util';
import { decodeSegment } from '../../../crypto/jws.ts';
import { failed, type Verdict } from '../../../crypto/verdict.ts';
import { overLimit } from '../../../json/parse.ts';
import { asObject, asText, isObject, type Json, type JsonObject, textsIn } from '../../../json/values.ts';
import { yieldToEventLoop } from '../../../runtime/event-loop.ts';
import { expiryOf, type Inspection, type Remark, signatureOf, signatureRemark } from '../../inspection.ts';
import { decodeJwt, verifyEnvelope, verifyJwt } from '../signatures.ts';
import type { LakeCredential } from './mandate-links.ts';
import { type Party, partyOf, partyRemarks } from './party.ts';
import { credentialInWords, messageInWords } from './words.ts';

const MOST_SIGNATURES = 200;
const KINDS = new Map([
  ['IntentMandate', 'intent-mandate'],
  ['PaymentMandate', 'payment-mandate'],
  ['LakeReceipt', 'receipt'],
]);

const COPY_DIFFERS: Remark = {
  what: 'Readable copy',
  holds: false,
  text: 'Its "decoded" copy differs from what is inside the credential. Do not rely on that copy: this page shows the credential itself.',
};

/** Reads the Lake documents of one paste, which may hold each other's keys. */
export class LakeReader {
  readonly credentials: LakeCredential[] = [];
  readonly #parties = new Map<Json | undefined, Party>();
  readonly #now: Date;
  #signatures = 0;

  constructor(now: Date) {
    this.#now = now;
  }

  async #spend(): Promise<void> {
    if (++this.#signatures > MOST_SIGNATURES) throw overLimit('signatures inspected at once', String(MOST_SIGNATURES));
    await yieldToEventLoop();
  }

  /** Learns every Lake card at any depth. */
  async meet(value: Json | undefined): Promise<void> {
    if (typeof value !== 'object' || value === null) return;
    const party = isObject(value) && value.capabilities ? await partyOf(value) : undefined;
    if (party) {
      this.#parties.set(value, party);
      return this.#spend();
    }
    for (const child of Object.values(value)) await this.meet(child);
  }

  /** The card that came with it decides. Without one, any card here with that key id and owner may. */
  async #signer(
    card: Json | undefined,
    kid: Json | undefined,
    issuer: Json | undefined,
    verify: (key?: JsonObject) => Promise<Verdict>,
  ) {
    const own = this.#parties.get(card);
    const candidates = own
      ? [own]
      : [...this.#parties.values()].filter(({ key, webId }) => key.kid === kid && webId === issuer);
    let outcome = { party: undefined as Party | undefined, verdict: await verify() };
    for (const party of candidates) {
      await this.#spend();
      outcome = { party, verdict: await verify(party.key) };
      if (outcome.verdict.state === 'verified') break;
    }
    return outcome;
  }

  /** `holder` is the object that the credential stands in, which may give its signer's card and a readable copy. */
  async credential(jwt: string, holder: JsonObject = {}): Promise<Inspection> {
    await this.#spend();
    const decoded = decodeJwt(jwt);
    if (!decoded)
      return {
        kind: 'credential',
        summary: 'A credential that cannot be decoded.',
        ...signatureOf(failed('Its payload is not JSON.')),
        facts: [],
        nested: [],
        links: [],
      };
    const { header, claims } = decoded;
    const issuer = asObject(claims.issuer).id ?? claims.issuer ?? claims.iss;
    const { party, verdict } = await this.#signer(holder.card, header.kid, issuer, (key) => verifyJwt(jwt, key));
    const type = textsIn(claims.type).find((name) => name !== 'VerifiableCredential') ?? 'VerifiableCredential';
    const subject = asObject(claims.credentialSubject);
    const { expired, remark } = expiryOf(
      new Date(asText(subject.intent_expiry ?? claims.validUntil) ?? Number(claims.exp) * 1000),
      this.#now,
    );
    this.credentials.push({
      jwt,
      type,
      issuer,
      claims,
      isVerified: verdict.state === 'verified' && party?.verdict.state === 'verified' && party.webId === issuer,
    });
    return {
      kind: KINDS.get(type) ?? 'credential',
      summary: credentialInWords(party?.name ?? asText(issuer) ?? 'An unnamed issuer', type, subject),
      ...signatureOf(verdict),
      card_signature: party?.verdict.state,
      expired,
      facts: [
        signatureRemark('Credential signature', verdict, 'It covers everything below.'),
        ...(holder.decoded === undefined || isDeepStrictEqual(holder.decoded, claims) ? [] : [COPY_DIFFERS]),
        ...partyRemarks(party, issuer, 'issuer'),
        remark,
      ],
      content: claims,
      nested: [],
      links: [],
    };
  }

  async #credentialsIn(value: Json | undefined, holder?: JsonObject): Promise<Inspection[]> {
    if (typeof value === 'string')
      return value.startsWith('eyJ') && decodeJwt(value) ? [await this.credential(value, holder)] : [];
    if (typeof value !== 'object' || value === null || this.#parties.has(value)) return [];
    const found: Inspection[] = [];
    for (const [key, child] of Object.entries(value))
      found.push(...(await this.#credentialsIn(child, key === 'credential' ? asObject(value) : undefined)));
    return found;
  }

  async message(message: JsonObject): Promise<Inspection> {
    const envelope = isObject(message.envelope) ? message.envelope : message;
    const payload = asObject(envelope.payload);
    const kid = decodeSegment(asObject(envelope.jws).protected)?.kid;
    const { party, verdict } = await this.#signer(message.card, kid, payload.iss, (key) =>
      verifyEnvelope(envelope, key),
    );
    const { expired, remark } = expiryOf(
      new Date(typeof payload.exp === 'number' ? payload.exp * 1000 : NaN),
      this.#now,
    );
    const unaddressed = {
      what: 'Recipient',
      holds: null,
      text: 'A Lake message does not name its recipient, so the signature does not fix who it was for.',
    };
    return {
      kind: 'lake-message',
      summary: messageInWords(party?.name ?? asText(payload.iss) ?? 'An unnamed agent', payload),
      ...signatureOf(verdict),
      card_signature: party?.verdict.state,
      expired,
      facts: [
        signatureRemark('Envelope signature', verdict, 'It covers everything below, and not the card.'),
        ...partyRemarks(party, payload.iss, 'iss'),
        remark,
        unaddressed,
      ],
      content: payload,
      nested: await this.#credentialsIn(payload),
      links: [],
    };
  }

  card(card: Json): Inspection | undefined {
    const party = this.#parties.get(card);
    return (
      party && {
        kind: 'lake-card',
        summary: `The card of ${party.name}.`,
        ...signatureOf(party.verdict),
        facts: partyRemarks(party, party.webId, 'webId').slice(0, 1),
        nested: [],
        links: [],
      }
    );
  }
}
