// Missing, mistyped and misspelt members, by the card's own version.
import type { Cursor } from '../../model/claim.ts';
import { isObject } from '../../model/json.ts';
import type { LintFinding } from '../../model/results.ts';
import { error, info, type Rule, warning } from './finding.ts';
import { CARD_SHAPES, REPLACED, type Shape } from './shapes.ts';

const wanted = (shape: Shape) =>
  shape === 'text' ? 'a string' : shape === 'boolean' ? 'true or false' : Array.isArray(shape) ? 'a list' : 'an object';

const found = ({ value }: Cursor) =>
  typeof value === 'string'
    ? 'a string'
    : typeof value === 'boolean'
      ? 'true or false'
      : Array.isArray(value)
        ? 'a list'
        : isObject(value)
          ? 'an object'
          : typeof value === 'number'
            ? 'a number'
            : 'null';

function judge(at: Cursor, shape: Shape, version: string): LintFinding[] {
  if (found(at) !== wanted(shape)) {
    return [
      error(
        'wrong-type',
        at.pointer,
        `It is ${found(at)}, and A2A ${version} wants ${wanted(shape)}.`,
        `Make it ${wanted(shape)}.`,
      ),
    ];
  }
  if (typeof shape === 'string') return [];
  if (Array.isArray(shape)) return at.items().flatMap((item) => judge(item, shape[0], version));
  return Object.entries(shape).flatMap(([marked, inner]) => {
    const [name, isRequired] = [marked.replace('!', ''), marked.endsWith('!')];
    const member = at.get(name);
    const isBlank = typeof member.value === 'string' && member.value.trim() === '';
    if (!member.exists || isBlank) {
      if (isRequired)
        return [
          error(
            'missing',
            member.pointer,
            `A2A ${version} requires "${name}" here.`,
            `Give "${name}" ${wanted(inner)}${inner === 'text' ? ' that is not empty' : ''}.`,
          ),
        ];
      return isObject(at.value) && at.value[name] === null
        ? [info('null', member.pointer, 'It is null, which some clients refuse.', 'Leave the member out.')]
        : [];
    }
    return [
      ...(member.key === name
        ? []
        : [
            warning(
              'old-spelling',
              member.pointer,
              `A2A spells this "${name}", and many clients read only that.`,
              `Rename it to "${name}".`,
            ),
          ]),
      // §5.7.
      ...(isRequired && version === '1.0' && member.none() && Array.isArray(inner)
        ? [warning('empty-list', member.pointer, 'A2A 1.0 wants at least one item in a required list.', 'Add an item.')]
        : []),
      ...judge(member, inner, version),
    ];
  });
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
