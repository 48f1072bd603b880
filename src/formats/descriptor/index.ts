// The Descriptor: the operator's fuller account of an agent, signed with the agent's own key (Common Agent §6).
import { cursorOver } from '../../document/claim.ts';
import { CARD } from '../../document/evidence.ts';
import { hasNote } from '../../document/schema/agentdoc.ts';
import { asObject, asText, type Json, type JsonObject } from '../../json/values.ts';
import { IN_DESCRIPTOR } from '../../topics/topic.ts';
import { isThin, rootOfCard } from '../a2a/recognise.ts';
import type { Format } from '../format.ts';
import { oneByOne } from '../inspection.ts';
import { DESCRIPTOR, descriptorWarnings, SIGNER_NOT_TIED } from './binding-warnings.ts';
import { isDescriptorBinding } from './bindings.ts';
import { readDescriptor } from './claims.ts';
import { BRIDGE_EXTENSION, DESCRIPTOR_FILE, descriptorLinks, whyNotBesideCard } from './links.ts';
import { NO_SETTINGS, ONLY_OWNER_SETS, TRIALS, UNKNOWN_SCOPE } from './restatements.ts';
import { inspectDescriptor, signDescriptor, verifyDescriptor } from './signature.ts';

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
    standsAlone: { file: DESCRIPTOR_FILE, id: 'descriptor' },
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
    [/^asked\./, IN_DESCRIPTOR, { interfaces: ['https://…/your-interface.json'] }],
    [/^sells\..*inputs$/, IN_DESCRIPTOR, { offerings: [{ inputs: [{ name: '…', kind: 'text', required: true }] }] }],
    [
      /^sells\..*deliverables$/,
      IN_DESCRIPTOR,
      { offerings: [{ outputs: [{ name: '…', kind: 'text', when: 'per_task' }] }] },
    ],
    [/^reaches$/, IN_DESCRIPTOR, { systems: [{ name: '…', access: 'read', needs: '…' }] }],
    [/^identity\.acts_for$/, IN_DESCRIPTOR, { acts_for: 'anyone' }],
    [/^triggers/, IN_DESCRIPTOR, { triggers: { events: [], schedules: [], sets_own: false, contacts: [] } }],
    [/^leaves$/, IN_DESCRIPTOR, { records: [{ name: '…', when: 'per_task' }] }],
    [/^shape\.interaction$/, IN_DESCRIPTOR, { interaction: 'service' }],
    [/^configs/, IN_DESCRIPTOR, { run_config: { settings: [], tested_models: ['…'] } }],
    [/^role$/, IN_DESCRIPTOR, { role: 'role-…' }],
  ],
  inspect: oneByOne(isDescriptor, inspectDescriptor),
  sign: (document, { signer }) => ({ signed: signDescriptor(document, signer) }),
};
