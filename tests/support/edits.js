// Random edits to a realistic document.
import * as fc from 'fast-check';

const NAMES = `id name url uri type description skills capabilities extensions params provider pricing price privacy
  retention security securityRequirements securitySchemes authentication schemes supportedInterfaces endpoints tags
  scope focus authority ceilings offerings inputs outputs role score tier grade enforced from value slot disposition
  frameworks rates per_task arrangement memory interfaces triggers signatures __proto__ constructor toJSON a/b ~0`.split(
  /\s+/,
);
const WORDS = [
  '',
  ' ',
  'open-ended',
  'open-with-focus',
  'spends-money',
  'no_charge',
  'true',
  'https://b.test/x',
  '潮汐',
];

const name = fc.constantFrom(...NAMES);
export const jsonValue = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, false, 0, -1, 1.5, 12000, ...WORDS),
    fc.string({ unit: 'grapheme', maxLength: 8 }),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.array(fc.tuple(name, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
  ),
})).value;

const edit = fc.record({
  how: fc.constantFrom('replace', 'remove', 'add', 'add', 'repeat'),
  place: fc.noBias(fc.nat(9999)),
  name,
  value: jsonValue,
});
export const edits = (most) => fc.array(edit, { minLength: 1, maxLength: most });

const placesIn = (parent) =>
  typeof parent === 'object' && parent !== null
    ? Object.keys(parent).flatMap((key) => [[parent, key], ...placesIn(parent[key])])
    : [];

/** Plain assignment would not make a member called `__proto__`. */
const put = (parent, key, value) =>
  Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });

const copyOf = (value) => JSON.parse(JSON.stringify(value));

export function edited(original, changes) {
  const copy = copyOf(original);
  for (const { how, place, name: added, value } of changes) {
    const places = placesIn(copy);
    const [parent, key] = places[place % places.length];
    const fresh = copyOf(how === 'repeat' ? parent[key] : value);
    if (how === 'replace') put(parent, key, fresh);
    else if (Array.isArray(parent)) parent.splice(Number(key), ...(how === 'remove' ? [1] : [0, fresh]));
    else if (how === 'remove') delete parent[key];
    else put(parent, added, fresh);
  }
  return copy;
}
