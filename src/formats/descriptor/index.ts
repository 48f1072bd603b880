// The Descriptor: the operator's fuller account of an agent, signed with the agent's own key (Common Agent §6).
import { cursorOver } from '../../document/claim.ts';
import { CARD } from '../../document/evidence.ts';
import { hasNote } from '../../document/schema/agentdoc.ts';
import { asObject, asText, type Json, type JsonObject } from '../../json/values.ts';
import { isThin, rootOfCard } from '../a2a/recognise.ts';
import type { Format } from '../format.ts';
import { oneByOne } from '../inspection.ts';
import { DESCRIPTOR, descriptorWarnings, SIGNER_NOT_TIED } from './binding-warnings.ts';
import { isDescriptorBinding } from './bindings.ts';
import { readDescriptor } from './claims.ts';
import { BRIDGE_EXTENSION, DESCRIPTOR_FILE, descriptorLinks, whyNotBesideCard } from './links.ts';
import { NO_SETTINGS, ONLY_OWNER_SETS, TRIALS, UNKNOWN_SCOPE } from './restatements.ts';
import { inspectDescriptor, signDescriptor, verifyDescriptor } from './signature.ts';

const IN_OWN = 'your Descriptor';
const IN_OFFERING = 'each offering in your Descriptor';

const isDescriptor = (value: Json) => asObject(value).format === 'agent-descriptor-v1';

function whyBroken(file: JsonObject): string | undefined {
  const { format, does, offerings } = file;
  const isMeant =
    asText(format)?.startsWith('agent-descriptor') === true || (does !== undefined && Array.isArray(offerings));
  return isMeant && isThin(cursorOver(file, rootOfCard(file)))
    ? 'It looks like a Descriptor, but its "format" is not "agent-descriptor-v1".'
    : undefined;
}

export const descriptor: Format = {
  recognise: isDescriptor,
  whyBroken,
  source: {
    kind: DESCRIPTOR,
    name: 'Descriptor',
    proves: "The operator's fuller account of the agent. It is their word, not a contract, and it names no site.",
    couldFill: [
      ...['identity.acts_for', 'shape.interaction', 'asked', 'role', 'sells', 'refuses'],
      ...['reaches', 'leaves', 'configs', 'triggers', 'handling', 'access.limits'],
    ],
    whenUnrecognised: 'It is not a Descriptor.',
    offerings: 'lists-all',
    standsAlone: { id: 'descriptor', files: [DESCRIPTOR_FILE], isBesideCard: true },
    // What it links to, and the key that signs it, are compared for themselves.
    alsoStated: { bookkeeping: /^\/(format|subject\/id|interfaces|(handling|price|samples)_ref)(\/|$)/ },
    isBinding: isDescriptorBinding,
    verify: verifyDescriptor,
    details: (value) => ({ agent_version: asText(asObject(value).agent_version) }),
    whyUnreadable: whyNotBesideCard,
    whyUnusable: ({ verdict }) => (verdict.state === 'failed' ? `Its signature fails. ${verdict.why}` : undefined),
    subjectId: ({ verdict }) => (verdict.state === 'verified' ? verdict.key : undefined),
    caution: (doc) => (hasNote(doc, 'descriptor-key-unproven') ? SIGNER_NOT_TIED : undefined),
  },
  extension: BRIDGE_EXTENSION,
  links: { [CARD]: descriptorLinks },
  claims: { [DESCRIPTOR]: readDescriptor },
  restatements: [...UNKNOWN_SCOPE, ...TRIALS, ...ONLY_OWNER_SETS, ...NO_SETTINGS],
  notes: descriptorWarnings,
  advice: [
    [/^sells\..*inputs$/, IN_OFFERING, { inputs: [{ name: 'document', kind: 'application/pdf', required: true }] }],
    [/^sells\..*deliverables$/, IN_OFFERING, { outputs: [{ name: 'report', kind: 'text/plain', when: 'per_task' }] }],
    [/^reaches$/, IN_OWN, { systems: [{ name: 'calendar', access: 'read', needs: 'to find a free hour' }] }],
    [/^identity\.acts_for$/, IN_OWN, { acts_for: 'anyone' }],
    [/^triggers/, IN_OWN, { triggers: { events: [], schedules: [], sets_own: false, contacts: [] } }],
    [/^leaves$/, IN_OWN, { records: [{ name: 'log', when: 'per_task' }] }],
    [/^shape\.interaction$/, IN_OWN, { interaction: 'service' }],
    [/^configs$/, IN_OWN, { run_config: { settings: [] } }],
  ],
  inspect: oneByOne(isDescriptor, inspectDescriptor),
  sign: (document, { signer }) => ({ signed: signDescriptor(document, signer) }),
};
