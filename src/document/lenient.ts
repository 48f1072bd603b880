// The one place where somebody else's AgentDoc becomes our type. What does not fit our schema is left out of the
// result, and the page still shows it from the original.
import { z } from 'zod';
import { valueAt } from '../json/pointer.ts';
import { asList, asObject, asText, isObject, type Json, type JsonObject, memberOf } from '../json/values.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { unwrapped } from './recognise.ts';
import { type AgentDoc, agentDocSchema } from './schema/agentdoc.ts';

type Schema = z.core.$ZodTypes;

/** A stand-in for a required member that is missing or mistyped. */
function blank(schema: Schema, value: Json | undefined): unknown {
  const { type } = schema._zod.def;
  if (type === 'object') return conform(schema, {}, true);
  // A note keeps a code that we do not know, since its text is shown either way.
  return type === 'boolean' ? false : type === 'enum' ? (asText(value) ?? '') : '';
}

const entriesOfShapes = new WeakMap<object, [string, Schema][]>();

function conformObject(shape: Record<string, unknown>, object: JsonObject, fills: boolean): object | undefined {
  const members: Record<string, unknown> = {};
  for (const [key, schema] of getOrMake(entriesOfShapes, shape, () => Object.entries(shape) as [string, Schema][])) {
    const { def } = schema._zod;
    const value = memberOf(object, key);
    if (def.type === 'optional') {
      const member = value === undefined ? undefined : conform(def.innerType as Schema, value, false);
      if (member !== undefined) members[key] = member;
    } else if (def.type === 'array') members[key] = conform(schema, asList(value), true);
    else members[key] = conform(schema, value, fills) ?? (fills ? blank(schema, value) : undefined);
    if (def.type !== 'optional' && members[key] === undefined) return undefined;
  }
  return members;
}

/** With `fills`, nothing is refused. Objects in a list keep their places, so that pointers hold for both documents. */
function conform(schema: Schema, value: Json | undefined, fills: boolean): unknown {
  const { def } = schema._zod;
  if (def.type === 'object') return isObject(value) ? conformObject(def.shape, value, fills) : undefined;
  // Most members are plain text, and zod takes long to describe each that is not.
  if (def.type === 'string' && typeof value !== 'string') return undefined;
  if (def.type !== 'array') return z.safeParse(schema, value).success ? value : undefined;
  if (!Array.isArray(value)) return undefined;
  const element = def.element as Schema;
  const items = value.map((item) =>
    conform(element, element._zod.def.type === 'object' ? asObject(item) : item, fills),
  );
  if (fills) return items.filter((item) => item !== undefined);
  return items.includes(undefined) ? undefined : items;
}

export function readLeniently(original: JsonObject): AgentDoc {
  const doc = unwrapped(original);
  const read = conform(agentDocSchema, doc, true) as AgentDoc;
  // Other assemblers name these two differently.
  read.subject.name ??= asText(valueAt(doc, '/package/name'));
  if (read.sections.identity) read.sections.identity.summary ??= asText(valueAt(doc, '/sections/identity/does'));
  return read;
}
