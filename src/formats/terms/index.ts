// An Agent SoW standing proposal: a signed offer that anyone may take up.
import { canonical, digestOf } from '../../crypto/canonical.ts';
import { CARD, type Evidence, type Source } from '../../document/evidence.ts';
import { valueAt } from '../../json/pointer.ts';
import { asObject, asText, isObject, type Json } from '../../json/values.ts';
import { timestamp } from '../../words/text.ts';
import { agentKeyIn, DESCRIPTOR } from '../descriptor/binding-warnings.ts';
import { isTermsBinding } from '../descriptor/bindings.ts';
import { referenceIn } from '../descriptor/links.ts';
import type { Format } from '../format.ts';
import { oneByOne } from '../inspection.ts';
import { termsCaution, termsWarnings } from './binding-warnings.ts';
import { readTerms } from './claims.ts';
import { inspectTerms } from './inspect.ts';
import { TERMS, TERMS_EXTENSION, termsLinks } from './links.ts';
import { whyNoOffer } from './scope.ts';
import { signTerms, verifyTerms } from './signature.ts';

function isTerms(value: Json): boolean {
  const { sow, parties } = asObject(value);
  return typeof sow === 'string' && isObject(parties);
}

/** Terms between two parties are theirs, so nothing of them is kept. */
function whyPrivate({ value }: Source): string | undefined {
  const { offered_to, client } = asObject(valueAt(value, '/parties'));
  return [offered_to, client].some(Boolean)
    ? 'They are offered to one named party, not to the public, so their contents are not kept.'
    : undefined;
}

function whyUnusable({ verdict, value, via }: Source, now: Date): string | undefined {
  // A card must commit to its terms by digest. A Descriptor only points.
  if (via?.from.entry.kind === CARD && !via.link.digest)
    return 'The card gives no digest, so it does not commit to them.';
  if (verdict.state === 'unsigned') return 'The provider has not signed them.';
  if (verdict.state !== 'verified')
    return `The provider's signature ${verdict.state === 'failed' ? 'fails' : 'could not be checked'}. ${verdict.why}`;
  const [startsAt, endsAt] = [asText(asObject(value).starts_at), asText(asObject(value).ends_at)];
  if (startsAt && new Date(startsAt) > now) return `They do not start until ${startsAt}.`;
  return endsAt && new Date(endsAt) < now ? `They ended at ${endsAt}.` : undefined;
}

function whyAnotherAgents(source: Source, evidence: Evidence): string | undefined {
  const key = agentKeyIn(evidence);
  return key && valueAt(source.value, '/parties/provider/agent') !== key
    ? "They are another agent's: the provider that they name is not the subject of this agent's Descriptor."
    : whyNoOffer(source, evidence);
}

export const terms: Format = {
  recognise: isTerms,
  source: {
    kind: TERMS,
    name: 'Standing offer',
    proves:
      'A signed offer can be held against its provider once you take it up. It fixes the form of the work, not its quality.',
    couldFill: [
      ...['sells.offerings.price', 'sells.offerings.inputs', 'sells.offerings.deliverables'],
      ...[
        'handling.retention_max_days',
        'handling.processed_in',
        'handling.promises',
        'handling.processors',
        'refuses',
      ],
    ],
    whenUnrecognised: 'It is not an Agent SoW standing proposal.',
    offerings: 'sets-terms',
    isSameWhereverServed: true,
    // Each new edition changes these, whatever else it changes. The keys are compared as a signature.
    alsoStated: {
      bookkeeping: /^\/(sow|id|version|derived_from|language\/sha256|parties\/provider\/(agent|owner_key))(\/|$)/,
    },
    isBinding: isTermsBinding,
    verify: (parsed) => verifyTerms(parsed),
    whyUnreadable: whyPrivate,
    whyUnusable,
    whyAnotherAgents,
    caution: termsCaution,
  },
  extension: TERMS_EXTENSION,
  links: { [CARD]: termsLinks, [DESCRIPTOR]: referenceIn('price_ref', 'terms') },
  claims: { [TERMS]: readTerms },
  notes: termsWarnings,
  advice: [
    [
      /^handling\.processors/,
      'your terms',
      { confidentiality: { processors: [{ service: 'Example Cloud', purpose: 'hosting', processed_in: ['eu'] }] } },
    ],
  ],
  inspect: oneByOne(isTerms, inspectTerms),
  sign(document, { signer, now }) {
    const signed = signTerms(document, signer, timestamp(now));
    return { signed, digest: digestOf(canonical(signed)) };
  },
};
