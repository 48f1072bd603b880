// Which parts of a served card are inside the payload that verified.
import { childPointer } from '../../../json/pointer.ts';
import { camelCase, isEmpty, isObject, type Json, type JsonObject, memberOf } from '../../../json/values.ts';
import { isDefaultFalse, type PayloadForm } from './payload-forms.ts';
import { withoutEmpties } from './python-0-3-model.ts';

type Gap = [pointer: string, value: Json | undefined];
/** Either the parts left out, or a place where the payload says something else than the card. */
type Alignment = { gaps: Gap[] } | { conflict: string };

function alignLists(served: Json[], signed: Json[], pointer: string): Alignment {
  const gaps: Gap[] = [];
  let next = 0;
  // Signers drop items and never reorder them.
  for (const [index, item] of served.entries()) {
    const at = childPointer(pointer, index);
    const isDropped = served.length > signed.length && withoutEmpties(item) === undefined;
    const found = next < signed.length && !isDropped ? align(item, signed[next], at) : undefined;
    if (found && 'gaps' in found) {
      gaps.push(...found.gaps);
      next++;
    } else if (found && served.length === signed.length) return found;
    else gaps.push([at, item]);
  }
  return next === signed.length ? { gaps } : { conflict: pointer };
}

function alignObjects(served: JsonObject, signed: JsonObject, pointer: string): Alignment {
  const gaps: Gap[] = [];
  const unmatched = new Set(Object.keys(signed));
  for (const [key, value] of Object.entries(served)) {
    // The SDKs read a snake_case name where the camelCase one is absent.
    const name = Object.hasOwn(signed, key) || Object.hasOwn(served, camelCase(key)) ? key : camelCase(key);
    const at = childPointer(pointer, key);
    const found = unmatched.delete(name) ? align(value, memberOf(signed, name), at) : { gaps: [[at, value] as Gap] };
    if ('conflict' in found) return found;
    gaps.push(...found.gaps);
  }
  const [missing] = unmatched;
  return missing === undefined ? { gaps } : { conflict: childPointer(pointer, missing) };
}

function align(served: Json | undefined, signed: Json | undefined, pointer: string): Alignment {
  if (Array.isArray(served) && Array.isArray(signed)) return alignLists(served, signed, pointer);
  if (isObject(served) && isObject(signed)) return alignObjects(served, signed, pointer);
  return served === signed ? { gaps: [] } : { conflict: pointer };
}

/** Where being there at all says something: a list item, a parameter, a scheme's name, "no scheme". */
const PRESENCE_SPEAKS =
  /^\/authentication\/schemes$|\/\d+$|\/params\/|\/(schemes|securitySchemes|scopes|security\/\d+)\/[^/]+$/;

function isMerelyDefault([pointer, value]: Gap, form: PayloadForm): boolean {
  if (form.defaults?.test(pointer) || isDefaultFalse(pointer, value)) return true;
  if (PRESENCE_SPEAKS.test(pointer)) return false;
  if (!isObject(value)) return isEmpty(value);
  return Object.entries(value).every(([key, child]) => isMerelyDefault([childPointer(pointer, key), child], form));
}

export function coverageOf(
  card: JsonObject,
  form: PayloadForm,
): { gaps: string[]; uncovered: string[] } | { conflict: string } {
  if (form.name === 'served') return { gaps: [], uncovered: [] };
  const found = align(card, JSON.parse(form.text) as Json, '');
  if ('conflict' in found) return found;
  return {
    gaps: found.gaps.map(([pointer]) => pointer),
    uncovered: found.gaps.filter((gap) => !isMerelyDefault(gap, form)).map(([pointer]) => pointer),
  };
}

/** A pointer, and each one above it. */
function lineage(pointer: string): string[] {
  const found = [pointer];
  for (let end = pointer.indexOf('/'); end >= 0; end = pointer.indexOf('/', end + 1)) found.push(pointer.slice(0, end));
  return found;
}

/** A value is covered when no gap lies at it, above it or below it. */
export function coversAllBut(gaps: string[]): (pointer: string) => boolean {
  const topmost = new Set(gaps);
  const touched = new Set(gaps.flatMap(lineage));
  return (pointer) => !touched.has(pointer) && !lineage(pointer).some((above) => topmost.has(above));
}
