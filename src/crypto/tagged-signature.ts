// The AgentDoc family's signatures (Common Agent §8.1): Ed25519 over a tag, a line feed and the canonical document.
import { hash } from 'node:crypto';
import type { Parsed } from '../json/parse.ts';
import { isWithin, valueAt } from '../json/pointer.ts';
import { asObject, asText, type Json, type JsonObject, objectsIn } from '../json/values.ts';
import { canonical, withoutSignatures } from './canonical.ts';
import { verifyEd25519 } from './ed25519.ts';
import { ed25519Jwk, thumbprintOf } from './jwk.ts';
import { fromNkey, toNkey } from './nkey.ts';
import { refuseRepeatedKey } from './repeated-keys.ts';
import { failed, notChecked, UNSIGNED, type Verdict } from './verdict.ts';

export const TAGS = {
  assembly: 'agentdoc-assembly-v1',
  wrapper: 'agentdoc-signed-v1',
  descriptor: 'descriptor-statement-v1',
  terms: 'agent-sow-v1',
  evaluation: 'agent-eval-record-v1',
} as const;

const MOST_SIGNATURES = 4;
const outsideSignatures = (pointer: string) => !isWithin(pointer, '/signatures');

function check(message: Buffer, by: Json | undefined, sig: Json | undefined, covers = outsideSignatures): Verdict {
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

const messageOf = (tag: string, body: Json | undefined) => Buffer.from(`${tag}\n${canonical(body)}`);

/** Where the document says whose key must sign it, a good signature by any other key fails. */
interface Binding {
  key: Json | undefined;
  whose: string;
}

function verifyEntries({ value, text }: Parsed, tag: string, entries: JsonObject[], binding?: Binding): Verdict {
  if (entries.length === 0) return UNSIGNED;
  const repeated = refuseRepeatedKey(text);
  if (repeated) return repeated;
  const message = messageOf(tag, withoutSignatures(asObject(value)));
  const verdicts = entries.slice(0, MOST_SIGNATURES).map((entry) => {
    const verdict = check(message, entry.by ?? entry.key, entry.sig);
    const isOutsider = verdict.state === 'verified' && binding && verdict.key !== binding.key;
    return isOutsider ? failed(`It is signed by ${verdict.key}, which is not ${binding.whose}.`) : verdict;
  });
  const first = (wanted: Verdict['state']) => verdicts.find(({ state }) => state === wanted);
  return first('verified') ?? first('failed') ?? first('not_checked') ?? UNSIGNED;
}

const entriesOf = ({ value }: Parsed) => objectsIn(asObject(value).signatures);

/** An entry with an unknown tag is somebody else's business (§9.11). */
const verifyTagged = (parsed: Parsed, tag: string, binding?: Binding) =>
  verifyEntries(
    parsed,
    tag,
    entriesOf(parsed).filter((entry) => entry.tag === tag),
    binding,
  );

export const verifyAssembly = (parsed: Parsed): Verdict => verifyTagged(parsed, TAGS.assembly);

export const verifyDescriptor = (parsed: Parsed): Verdict =>
  verifyTagged(parsed, TAGS.descriptor, { key: valueAt(parsed.value, '/subject/id'), whose: 'its own subject' });

export const verifyEvaluation = (parsed: Parsed): Verdict =>
  verifyTagged(parsed, TAGS.evaluation, { key: asObject(parsed.value).by, whose: 'the evaluator that it names' });

const isCanonicalBase64 = (text: Json | undefined) =>
  typeof text === 'string' && Buffer.from(text, 'base64').toString('base64') === text;

/** Agent SoW §6. A document from before `owner_key` existed binds no key, and may spell its signatures loosely. */
export function verifyTerms(parsed: Parsed, seat: 'provider' | 'client' = 'provider'): Verdict {
  const parties = asObject(valueAt(parsed.value, '/parties'));
  const entries = entriesOf(parsed).filter(({ role }) => role === seat);
  const ownerKeys = objectsIn([parties.provider, parties.client]).map(({ owner_key }) => owner_key ?? null);
  if (entries.length === 0 || ownerKeys.every((key) => key === null)) return verifyEntries(parsed, TAGS.terms, entries);
  if (ownerKeys.includes(null))
    return failed('One seat names an owner key and the other does not, which Agent SoW refuses.');
  const wellSpelt = entries.filter(({ sig }) => isCanonicalBase64(sig));
  if (wellSpelt.length === 0) return failed('Its signature is not in standard padded base64, as Agent SoW requires.');
  const binding = { key: asObject(parties[seat]).owner_key, whose: `the ${seat}'s owner key` };
  return verifyEntries(parsed, TAGS.terms, wellSpelt, binding);
}

/** The wrapper that some platforms serve an AgentDoc in. It covers every member but `sig`. */
export function verifyWrapper({ value, text }: Parsed): Verdict {
  const { sig, ...body } = asObject(value);
  return sig === undefined ? UNSIGNED : (refuseRepeatedKey(text) ?? check(messageOf(TAGS.wrapper, body), body.by, sig));
}

/** Agent Reputations §8.1: the bureau's key travels with the report, and the signature covers the report alone. */
export function verifyReport({ value, text }: Parsed): Verdict {
  const envelope = asObject(value);
  if ((envelope.bureau_sig ?? null) === null) return UNSIGNED;
  const [member, tag] = envelope.report ? ['report', 'fdbk-report-v1'] : ['organization_report', 'fdbk-org-report-v1'];
  const publicKey = Buffer.from(asText(envelope.bureau_key) ?? '', 'base64');
  if (publicKey.length !== 32) return notChecked('It carries no usable bureau key.');
  const kid = hash('sha256', asText(envelope.bureau_key) ?? '').slice(0, 12);
  if ((envelope.bureau_kid ?? kid) !== kid)
    return failed('Its "bureau_kid" names another key than the one that it carries.');
  const covers = (pointer: string) => isWithin(pointer, `/${member}`);
  return (
    refuseRepeatedKey(text) ?? check(messageOf(tag, envelope[member]), toNkey(publicKey), envelope.bureau_sig, covers)
  );
}
