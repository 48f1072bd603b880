// What people write in a field that they have not filled in.
import type { Scalar } from '../json/values.ts';
import { isOneOf } from './names.ts';

const STAND_IN = isOneOf(
  'tb[acd]|t b [acd]|to ?do|fixme|wip|n ?a|null|nil|undefined|nan|x{2,}|x x+|string|example|placeholder|lorem ipsum.*',
  'unknown|undisclosed|unspecified|undecided|undetermined|unset|unavailable|pending|(coming )?soon',
  'not (yet )?(applicable|available|specified|disclosed|stated|set|defined|determined|decided|known|provided)( yet)?',
  'to be (determined|decided|defined|announced|confirmed|added|specified)',
  '(change|replace|fill)( ?me| this)?( in)?|(your|insert|enter) .* here',
);
/** A template's variable, or a note to its author. */
const TEMPLATE =
  /^(?:\$?\{.*\}|<.*>|\[[^\d]*\]|%\w+%|__\w+__|\$[A-Z]+_[A-Z_]+|(?:YOUR|REPLACE)_\w+|(?:TODO|FIXME|TBD):.*)$/;

export function isPlaceholder(value: Scalar | undefined): boolean {
  if (typeof value !== 'string' || value.length > 120) return false;
  const words = value
    .toLowerCase()
    .replace(/[^\p{L}\p{N}∞]+/gu, ' ')
    .trim();
  // A row of currency signs is a price band, as a restaurant guide prints one.
  if (words === '') return !/^\p{Sc}+$/u.test(value);
  return STAND_IN.test(words) || TEMPLATE.test(value.trim());
}
