// Missing, mistyped and misspelt members, by the card's own version.
import type { Cursor } from '../../../document/claim.ts';
import { isObject, memberOf } from '../../../json/values.ts';
import { error, info, type LintFinding, type Rule, warning } from '../../lint-finding.ts';
import { CARD_SHAPES, REPLACED, type Shape } from './shapes.ts';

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

/** `marked` is the member's name, with `!` if it is required. */
function judgeMember(parent: Cursor, marked: string, shape: Shape, version: string): LintFinding[] {
  const [name, isRequired] = [marked.replace('!', ''), marked.endsWith('!')];
  const member = parent.get(name);
  const { pointer } = member;
  const isAbsent = !member.exists || (typeof member.value === 'string' && member.value.trim() === '');
  if (isAbsent && isRequired) {
    const fix = `Give "${name}" ${wanted(shape)}${shape === 'text' ? ' that is not empty' : ''}.`;
    return [error('missing', pointer, `A2A ${version} requires "${name}" here.`, fix)];
  }
  if (memberOf(parent.value, name) === null && isAbsent)
    return [info('null', pointer, 'It is null, which some clients refuse.', 'Leave the member out.')];
  if (isAbsent) return [];

  const findings: LintFinding[] = [];
  if (member.key !== name) {
    const message = `A2A spells this "${name}", and many clients read only that.`;
    findings.push(warning('old-spelling', pointer, message, `Rename it to "${name}".`));
  }
  // §5.7.
  if (isRequired && version === '1.0' && member.none() && Array.isArray(shape))
    findings.push(
      warning('empty-list', pointer, 'A2A 1.0 wants at least one item in a required list.', 'Add an item.'),
    );
  return [...findings, ...judge(member, shape, version)];
}

function judge(at: Cursor, shape: Shape, version: string): LintFinding[] {
  if (found(at) !== wanted(shape)) {
    const message = `It is ${found(at)}, and A2A ${version} wants ${wanted(shape)}.`;
    return [error('wrong-type', at.pointer, message, `Make it ${wanted(shape)}.`)];
  }
  if (typeof shape === 'string') return [];
  if (Array.isArray(shape)) return at.items().flatMap((item) => judge(item, shape[0], version));
  return Object.entries(shape).flatMap(([marked, inner]) => judgeMember(at, marked, inner, version));
}

export const members: Rule = ({ card, version }) => [
  ...(card.pointer
    ? [
        error(
          'wrapped',
          card.pointer,
          'The card is inside another object, where clients will not look.',
          'Serve the card itself as the whole file.',
        ),
      ]
    : []),
  ...judge(card, CARD_SHAPES[version], version),
];

export const oldMembers: Rule = ({ card, version }) => {
  // A card that also serves 0.3 clients needs the old members beside the new.
  const servesOlder = card
    .get('supportedInterfaces')
    .items()
    .some((one) => one.get('protocolVersion').text()?.value.startsWith('0.'));
  return Object.entries(REPLACED[version])
    .filter(([name]) => card.get(name).exists && (!servesOlder || name === 'authentication'))
    .map(([name, successor]) =>
      warning(
        'old-spelling',
        card.get(name).pointer,
        `A2A ${version} clients ignore "${name}".`,
        `Say it in ${successor}.`,
      ),
    );
};
