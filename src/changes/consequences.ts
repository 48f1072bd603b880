// One edit is one change: the differences that only follow from another, or from how we asked.
import { itemListAt } from '../formats/index.ts';
import { leavesOf, valueAt } from '../json/pointer.ts';
import { type Difference, fingerprint, partAt, type Statement } from './meaning.ts';
import type { Side, Sides } from './side.ts';

const pathOf = ({ keys }: Difference) => keys.join('.');
export const isLeftover = ({ before, after }: Difference) => (before ?? after)?.at.startsWith('/also_stated/');
const isRewording = ({ before, after }: Difference) => typeof before?.value === 'string' && after !== undefined;
const valuesOf = ({ before, after }: Partial<Difference>) =>
  `${fingerprint(before?.value)} ${fingerprint(after?.value)}`;

/** These come and go with the statement beside them. */
const COMPANIONS =
  /^(handling\.retention_clause(\.https?:.*)?|refuses\.(kind|state)|access\.protocol|role\.state|signature\.\w+)$/;

function wasAsked({ doc }: Side, state: Statement | undefined): boolean {
  return (
    state !== undefined &&
    (state.value !== 'declared' || Boolean(valueAt(doc, state.at.replace(/state$/, 'observed_by'))))
  );
}

function endpointsOf({ doc }: Side): string {
  const { access } = doc.sections;
  const all = access ? [access, ...(access.other_addresses ?? [])] : [];
  return fingerprint(
    all.map(({ address, transport, protocol_version, tenant }) => ({ address, transport, protocol_version, tenant })),
  );
}

/** The names of the schemes that a caller has to use, as against those that the card only defines. */
function requiredSchemes({ doc }: Side): Set<unknown> {
  const alternatives = doc.sections.access?.schemes ?? [];
  return new Set(alternatives.flatMap((one) => [one, ...(one.all_of ?? [])]).map(({ name }) => name));
}

function rotatedTogether({ before, after }: Difference, sides: Sides): boolean {
  const sharesCardKey = ({ doc }: Side, source?: Statement) =>
    source && valueAt(doc, `${source.at}/same_key_as`) === 'card';
  return Boolean(sharesCardKey(sides.before, before) && sharesCardKey(sides.after, after));
}

function createConsequenceTest(sides: Sides): (difference: Difference) => boolean {
  const hasSameEndpoints = endpointsOf(sides.before) === endpointsOf(sides.after);
  const required = { before: requiredSchemes(sides.before), after: requiredSchemes(sides.after) };

  return (difference) => {
    const { keys, before, after } = difference;
    const path = pathOf(difference);
    if (keys[0] === 'asked' && keys.at(-1) === 'state')
      return !wasAsked(sides.before, before) || !wasAsked(sides.after, after);
    // Our own list of A2A's operations follows from the card's version and capabilities.
    if (/^asked\.interfaces\.a2a(\.|$)/.test(path)) return true;
    if (/^access\.(address|transport|protocol_version|tenant|other_addresses)$/.test(path)) return hasSameEndpoints;
    // A named config's digest follows from its settings.
    if (/^configs\.named\..+\.digest$/s.test(path) && before && after) return true;
    if (before && after) return keys[0] === 'signature' && rotatedTogether(difference, sides);

    if (before && keys.length === 3 && itemListAt(keys)?.isCutShort?.(sides.after.doc)) return true;
    const lacking = before ? 'after' : 'before';
    if (/^sells\.(in|out)put_modes$/.test(path))
      return !partAt(sides[lacking].meaning, 'sells', 'offerings')?.parts?.size;
    if (keys[0] === 'access' && keys[1] === 'other_schemes') {
      const names = keys[2] === undefined ? [...((before ?? after)?.parts?.keys() ?? [])] : [keys[2]];
      return names.every((name) => required[lacking].has(name));
    }
    return COMPANIONS.test(path);
  };
}

export function withoutConsequences(found: Difference[], sides: Sides): Difference[] {
  const isConsequence = createConsequenceTest(sides);
  const hasNewKey = found.some(({ keys }) => keys[0] === 'signature');
  const followsKey = ({ keys }: Difference) => hasNewKey && keys[0] === 'terms' && keys.at(-1) === 'owner_tied_by';
  const own = found.filter((difference) => !isConsequence(difference) && !followsKey(difference));
  // A card repeats what its Descriptor says, and so is edited with it.
  // Where only one document has the Descriptor, the card's value is left over on that side alone.
  const reworded = own.filter((one) => isRewording(one) && !isLeftover(one));
  const stated = new Set(
    reworded.flatMap(({ before, after }) => [{ before, after }, { before }, { after }]).map(valuesOf),
  );
  return own.filter((difference) => !isLeftover(difference) || !stated.has(valuesOf(difference)));
}

/** Where in its sources one side's value differs from the other's. Nothing if that cannot be told. */
function editedPlaces({ cite }: Side, own: Statement | undefined, other: Statement | undefined): string[] | undefined {
  const places: string[] = [];
  for (const [pointer, value] of leavesOf(own?.value)) {
    if (other && valueAt(other.value, pointer) === value) continue;
    const [cited] = cite(`${own?.at ?? ''}${pointer}`);
    if (cited?.pointer === undefined) return undefined;
    places.push(`${cited.source ?? ''} ${cited.pointer}`);
  }
  return places;
}

/** Equal for the offerings that one clause covers, when that clause alone was edited. */
export function sharedEdit(difference: Difference, sides: Sides): string | undefined {
  const { keys, before, after } = difference;
  if (keys[0] !== 'sells' || keys[1] !== 'offerings' || keys.length < 4 || isLeftover(difference)) return undefined;
  const [was, is] = [editedPlaces(sides.before, before, after), editedPlaces(sides.after, after, before)];
  return was && is && was.length + is.length > 0 ? JSON.stringify([keys.slice(3), was, is]) : undefined;
}
