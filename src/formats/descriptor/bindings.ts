// A Descriptor or public terms say what kind of thing is reached, and never which one. Where they do say which, an
// AgentDoc must not copy it, signed or not (Common Agent §6.4 and §9.5, Agent SoW §5.3.1).
import type { IsBinding } from '../../document/claim.ts';
import type { Scalar } from '../../json/values.ts';

/** The lists whose entries describe something of a caller's, and what follows such a list in a pointer. */
const IN_RESOURCE_LIST =
  /^\/(?:inputs(?:\/items)?|deliverables\/(?:per_task|interim)|systems|offerings\/\d+(?:\/steps\/\d+)?\/(?:inputs|outputs|workspace))(\/.*|$)/s;

/** All that may be copied from one of those entries. A binding can go by any name, so no list of bindings would do. */
const SHAPE_MEMBERS = [
  ...['name', 'kind', 'media_type', 'when', 'about', 'description', 'required', 'one_of', 'max_bytes', 'working'],
  ...['external', 'access', 'grant', 'provider', 'via', 'fields', 'accepts', 'given_by', 'due', 'grade'],
  ...['system', 'for', 'role', 'needs', 'leaves', 'recurrence/(every|due_by_day)', 'writes/[^/]+'],
  'presentation(/[^/]+)*',
  'rights/(exclusivity|modify|redistribute|self_operable|grade)',
  'acceptance/(measure|threshold/[^/]+|test_set/(digest|ref|withheld)|deemed_accepted_after_days|grade)',
];
const IS_SHAPE = new RegExp(`^(/grade|/\\d+(/(${SHAPE_MEMBERS.join('|')})(/\\d+)?)?)$`);

/** Elsewhere an unknown member is kept, unless its name or that of a member above it says that it binds. */
const BINDING_NAME =
  /[/_-](bindings?|tenant|account|endpoint|path|bucket|repo|repository|(mcp|api|base|server|webhook)[_-]?ur[il])([_-]?(id|ur[il]|name))?s?(\/|$)/i;

const ADDRESS_START = /^([a-z][\w+.-]{0,30}:\/\/|[~.]{0,2}\/|[a-z]:\\|git@)\S/i;

/** A URL or a file's path, and nothing else. */
const isAddress = (value: Scalar) => typeof value === 'string' && ADDRESS_START.test(value) && !/\s/.test(value);

/** Under such a name, a flag, a quantity or a sentence still identifies nothing. */
function identifies(pointer: string, value: Scalar): boolean {
  if (typeof value === 'string') return ADDRESS_START.test(value) || !/\s/.test(value);
  return typeof value === 'number' && /(\/tenant|\/account|id)$/i.test(pointer);
}

const bindsResource: IsBinding = (pointer, value) => {
  const below = IN_RESOURCE_LIST.exec(pointer)?.[1];
  if (below !== undefined && (!IS_SHAPE.test(below) || isAddress(value))) return true;
  return BINDING_NAME.test(pointer) && identifies(pointer, value);
};

/** §6.4: the only addresses that a Descriptor may hold are those of its own further documents. */
export const isDescriptorBinding: IsBinding = (pointer, value) =>
  bindsResource(pointer, value) ||
  (isAddress(value) && !/^\/(interfaces|(handling|price|samples)_ref)(\/|$)/.test(pointer));

/** Agent SoW §5.17 and §5.18: a client's reference and a client's agents have no place in an offer to the public. */
export const isTermsBinding: IsBinding = (pointer, value) =>
  bindsResource(pointer, value) || /^\/(buyer_reference|provider_contact\/agents)(\/|$)/.test(pointer);
