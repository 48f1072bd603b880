// Missing, mistyped and misspelt members, by the card's own version.
import type { Cursor } from '../../../document/claim.ts';
import { isObject, type JsonObject, memberOf } from '../../../json/values.ts';
import { error, info, type Linted, type LintFinding, type Rule, warning } from '../../lint-finding.ts';
import { interfacesOf } from './older-members.ts';
import { CARD_SHAPES, type Shape } from './shapes.ts';

function wanted(shape: Shape): string {
  if (shape === 'text') return 'a string';
  if (shape === 'boolean') return 'true or false';
  return Array.isArray(shape) ? 'a list' : 'an object';
}

function found({ value }: Cursor): string {
  if (typeof value === 'string') return 'a string';
  if (typeof value === 'boolean') return 'true or false';
  if (typeof value === 'number') return 'a number';
  if (Array.isArray(value)) return 'a list';
  return isObject(value) ? 'an object' : 'null';
}

/** A snippet for a required member, where an example says more than its type does. */
function exampleOf({ key }: Cursor, linted: Linted): JsonObject | undefined {
  const { version, site } = linted;
  const examples: Record<string, () => JsonObject[string]> = {
    supportedInterfaces: () => interfacesOf(linted),
    url: () => site,
    protocolBinding: () => 'JSONRPC',
    transport: () => 'JSONRPC',
    protocolVersion: () => (version === '1.0' ? version : `${version}.0`),
    defaultInputModes: () => ['text/plain'],
    defaultOutputModes: () => ['text/plain'],
    skills: () => [{ id: 'summarise', name: 'Summarise', description: 'Summarises a document.', tags: ['text'] }],
  };
  return examples[key] && { [key]: examples[key]() };
}

/** `marked` is the member's name, with `!` if it is required. */
function judgeMember(parent: Cursor, marked: string, shape: Shape, linted: Linted): LintFinding[] {
  const { version } = linted;
  const [name, isRequired] = [marked.replace('!', ''), marked.endsWith('!')];
  const member = parent.get(name);
  const { pointer } = member;
  const isAbsent = !member.exists || (typeof member.value === 'string' && member.value.trim() === '');
  if (isAbsent && isRequired) {
    const mayBeOlder = name === 'supportedInterfaces' && parent.get('url').exists;
    const fix = `Give "${name}" ${wanted(shape)}${shape === 'text' ? ' that is not empty' : ''}.${mayBeOlder ? ' Or, if the agent speaks A2A 0.3, set "protocolVersion" to "0.3.0".' : ''}`;
    return [error('missing', pointer, `A2A ${version} requires "${name}" here.`, fix, exampleOf(member, linted))];
  }
  if (memberOf(parent.value, name) === null && isAbsent)
    return [info('null', pointer, 'It is null, which some clients refuse.', 'Leave the member out.')];
  if (isAbsent) return [];

  const findings: LintFinding[] = [];
  if (member.key !== name) {
    const message = `A2A spells this "${name}", and many clients read only that.`;
    findings.push(warning('old-spelling', pointer, message, 'Rename it, in camelCase.'));
  }
  // §5.7.
  if (isRequired && version === '1.0' && member.none() && Array.isArray(shape))
    findings.push(
      warning(
        'empty-list',
        pointer,
        'A2A 1.0 wants at least one item in a required list.',
        'Add an item.',
        exampleOf(member, linted),
      ),
    );
  return [...findings, ...judge(member, shape, linted)];
}

function judge(at: Cursor, shape: Shape, linted: Linted): LintFinding[] {
  const { version } = linted;
  if (found(at) !== wanted(shape)) {
    const message = `It is ${found(at)}, and A2A ${version} wants ${wanted(shape)}.`;
    return [error('wrong-type', at.pointer, message, `Make it ${wanted(shape)}.`)];
  }
  if (typeof shape === 'string') return [];
  if (Array.isArray(shape)) return at.items().flatMap((item) => judge(item, shape[0], linted));
  return Object.entries(shape).flatMap(([marked, inner]) => judgeMember(at, marked, inner, linted));
}

export const members: Rule = (linted) => {
  const { card, version } = linted;
  const findings = judge(card, CARD_SHAPES[version], linted);
  if (!card.pointer) return findings;
  const message = 'The card is inside another object, where clients will not look.';
  return [error('wrapped', card.pointer, message, 'Serve the card itself as the whole file.'), ...findings];
};
