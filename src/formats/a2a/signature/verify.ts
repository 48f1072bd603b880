// An A2A card's signatures, A2A §8.4.
import { withoutSignatures } from '../../../crypto/canonical.ts';
import { thumbprintOf } from '../../../crypto/jwk.ts';
import { base64url, checkJws, decodeSegment, isBase64url, refuseHeader } from '../../../crypto/jws.ts';
import { refuseRepeatedKey } from '../../../crypto/repeated-keys.ts';
import { failed, notChecked, UNSIGNED, type Verdict, type Verified } from '../../../crypto/verdict.ts';
import type { Parsed } from '../../../json/parse.ts';
import { childPointer, parentOf, valueAt } from '../../../json/pointer.ts';
import { asObject, asText, isEmpty, type JsonObject } from '../../../json/values.ts';
import { yieldToEventLoop } from '../../../runtime/event-loop.ts';
import type { VerifyContext } from '../../format.ts';
import { coverageOf, coversAllBut } from './coverage.ts';
import { type Candidate, keysFor, markBarred, NO_KEY_ID } from './keys.ts';
import { type PayloadForm, payloadForms } from './payload-forms.ts';
import { checkStatements } from './sigstore.ts';

export interface CardCheck extends VerifyContext {
  /** Where the card stands in its file: `''`, or a wrapper's member. */
  at: string;
}

const MOST_SIGNATURES = 8;
const FOREIGN_SIGNATURES = ['signatures', 'signature', 'proof', 'attestations'];

interface Attempt {
  entry: JsonObject;
  header: JsonObject;
  candidates: Candidate[];
}

const notInForm = (what: string) => notChecked(`${what} is not in the form that A2A defines for signatures.`);

async function prepare(entry: JsonObject, card: JsonObject, check: CardCheck): Promise<Attempt | Verdict> {
  const header = decodeSegment(entry.protected);
  if (!header) return notInForm('Its signature');
  const refusal = refuseHeader(header) ?? (isBase64url(entry.signature) ? undefined : notInForm('Its signature'));
  if (refusal) return refusal;
  const { onlyKey, loadKeys, now = new Date() } = check;
  const kid = asText(header.kid);
  if (onlyKey && kid && onlyKey.kid !== kid)
    return failed(`The signature names the key "${kid}", which is not the key that the card's extension fixes.`);
  // A chain outside the protected header proves no less than one inside it: either is only the file's own word.
  const { candidates, missing } = onlyKey
    ? markBarred({ candidates: kid ? [{ jwk: onlyKey }] : [], missing: NO_KEY_ID }, header.alg as string, now)
    : await keysFor({ x5c: asObject(entry.header).x5c, ...header }, card, loadKeys, now);
  return candidates.length > 0 ? { entry, header, candidates } : notChecked(missing);
}

/** The card in its file, with its payloads, which are made once however many keys are tried. */
interface Signed {
  file: JsonObject;
  at: string;
  body: JsonObject;
  forms: () => Iterable<PayloadForm>;
}

/** The topmost parts of a file that are outside the card in it. */
function partsAround(file: JsonObject, at: string): string[] {
  if (at === '') return [];
  const parent = parentOf(at);
  const siblings = Object.keys(valueAt(file, parent) ?? {}).map((key) => childPointer(parent, key));
  return [...partsAround(file, parent), ...siblings.filter((other) => other !== at)];
}

function verdictFor({ file, at, body }: Signed, form: PayloadForm, { jwk, place }: Candidate): Verdict {
  const coverage = coverageOf(body, form);
  if ('conflict' in coverage) return failed(`The card's ${at}${coverage.conflict} does not match what was signed.`);
  const wrapper = partsAround(file, at);
  const inFile = (pointers: string[]) => [...pointers.map((pointer) => at + pointer), ...wrapper];
  const key = thumbprintOf(jwk);
  return {
    state: 'verified',
    key,
    thumbprints: [key],
    keyPlace: place,
    form: form.name,
    uncovered: inFile(coverage.uncovered),
    covers: coversAllBut(inFile([...coverage.gaps, '/signatures'])),
  };
}

const keyIsBarred = (why: string) => notChecked(`The key ${why}, so it verifies nothing.`);

async function attempt({ entry, header, candidates }: Attempt, signed: Signed): Promise<Verdict> {
  let usable = false;
  for (const candidate of candidates) {
    for (const form of signed.forms()) {
      await yieldToEventLoop();
      const jws = {
        protected: entry.protected as string,
        payload: base64url(form.text),
        signature: asText(entry.signature) ?? '',
      };
      const outcome = await checkJws(jws, header.alg as string, candidate.jwk);
      if (outcome === 'matches')
        return candidate.barred ? keyIsBarred(candidate.barred) : verdictFor(signed, form, candidate);
      usable ||= !candidate.barred && outcome !== 'unusable';
    }
  }
  const barred = candidates.find((candidate) => candidate.barred)?.barred;
  if (barred && !usable) return keyIsBarred(barred);
  if (entry.payload !== undefined) return notInForm('Its signature has a payload of its own, and so');
  return usable
    ? failed('The card does not match its signature. It was changed after signing, or signed in a form we do not know.')
    : notChecked('Its key is malformed, too short, or of a kind that does not fit its algorithm.');
}

const strength = ({ keyPlace }: Verified) => (keyPlace ? 1 + Number(keyPlace.ownSite) : 0);

/** One good signature is enough (§8.4.3); failing that, a mismatch outranks a key that we could not get. */
function strongest(verdicts: Verdict[]): Verdict {
  const verified = verdicts.filter((verdict) => verdict.state === 'verified');
  const [best] = verified.toSorted((a, b) => strength(b) - strength(a) || a.uncovered.length - b.uncovered.length);
  if (best) return { ...best, thumbprints: verified.map(({ key }) => key), signatures: verified };
  return verdicts.find(({ state }) => state === 'failed') ?? verdicts[0] ?? UNSIGNED;
}

export async function verifyCard({ value: file, text }: Parsed, check: CardCheck): Promise<Verdict> {
  const card = asObject(valueAt(file, check.at));
  const attested = checkStatements(asObject(file), card);
  if (!Array.isArray(card.signatures) || card.signatures.length === 0) {
    const foreign = FOREIGN_SIGNATURES.find((key) => !isEmpty(card[key] ?? asObject(file)[key]));
    return attested ?? (foreign ? notInForm(`Its "${foreign}"`) : UNSIGNED);
  }
  const repeated = refuseRepeatedKey(text);
  if (repeated) return repeated;

  const entries = card.signatures.slice(0, MOST_SIGNATURES);
  const body = withoutSignatures(card);
  const signed = { file: asObject(file), at: check.at, body, forms: payloadForms(body) };
  const verdicts: Verdict[] = [];
  for (const prepared of await Promise.all(entries.map((entry) => prepare(asObject(entry), card, check)))) {
    verdicts.push('state' in prepared ? prepared : await attempt(prepared, signed));
    await yieldToEventLoop();
  }
  const verdict = strongest(attested ? [...verdicts, attested] : verdicts);
  if (verdict.state === 'verified' || card.signatures.length <= MOST_SIGNATURES) return verdict;
  return notChecked(
    `It has more than ${MOST_SIGNATURES} signatures, and none of the first ${MOST_SIGNATURES} verified.`,
  );
}
