// Checks that `not_stated` is complete, and true.
import { FORMAT_SECTIONS } from '../document/silence.ts';
import { asList, asObject, asText, isObject, type Json, type JsonObject, objectsIn, textsIn } from '../json/values.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { type Check, type Fault, has } from './finding.ts';

const REQUIRED_MEMBERS = { identity: ['acts_for'], shape: ['visibility'], access: ['schemes', 'admission'] };
const NEVER_IN_A_PACKAGE = ['subject', 'access', 'handling', 'standing', 'shape.visibility', 'sells.offerings.price'];

function gapsIn(doc: JsonObject, isCovered: (path: string) => boolean): string[] {
  const sections = asObject(doc.sections);
  const lacking = (name: string, members: string[]) =>
    members.filter((member) => !has(sections[name], member)).map((member) => `${name}.${member}`);
  // The makers' library calls this member `memory_pool`.
  const owesLearning =
    asObject(sections.handling).memory === 'remembers-across-jobs' &&
    !has(sections.handling, 'memory_pool') &&
    !isCovered('handling.memory_pool');
  return [
    ...FORMAT_SECTIONS.filter((name) => !has(sections, name)),
    ...Object.entries(REQUIRED_MEMBERS).flatMap(([name, members]) =>
      has(sections, name) ? lacking(name, members) : [],
    ),
    ...(isObject(sections.triggers) ? lacking('triggers', ['events', 'schedules', 'sets_own', 'contacts']) : []),
    ...(owesLearning ? lacking('handling', ['learns_from']) : []),
    ...objectsIn(asObject(sections.asked).interfaces).flatMap(({ name, exchanges }) =>
      asText(name) && asList(exchanges).length === 0 ? [`asked.${name as string}`] : [],
    ),
    ...(has(doc, 'package') ? NEVER_IN_A_PACKAGE : []),
  ];
}

export const notStatedComplete: Check = (doc) => {
  const listed = new Set(textsIn(doc.not_stated));
  const isCovered = (path: string) =>
    listed.has(path) || [...path.slice(0, 500).matchAll(/\./g)].some(({ index }) => listed.has(path.slice(0, index)));
  return [...new Set(gapsIn(doc, isCovered))]
    .filter((path) => !isCovered(path))
    .map((path) => ['/not_stated', `Nothing is said of ${path}, and "not_stated" does not name it.`]);
};

/** The dotted paths that lead somewhere. A list uses up no word, so its items share one node. */
type Paths = Map<string, Paths>;

function pathsOf(value: Json | undefined, paths: Paths = new Map()): Paths {
  if (Array.isArray(value)) for (const item of value) pathsOf(item, paths);
  else if (isObject(value)) {
    for (const [key, child] of Object.entries(value))
      if (child !== undefined)
        pathsOf(
          child,
          getOrMake(paths, key, (): Paths => new Map()),
        );
  }
  return paths;
}

export const noDefault: Check = (doc) => {
  const top = pathsOf(doc);
  const starts = isObject(doc.sections) ? [top.get('sections'), top] : [top];
  const arrives = (path: string) =>
    starts.some((start) => path.split('.').reduce((paths, word) => paths?.get(word), start));
  return asList(doc.not_stated).flatMap((path, index): Fault[] =>
    typeof path === 'string' && arrives(path)
      ? [[`/not_stated/${index}`, `${path} is called not stated, and the document gives it a value.`]]
      : [],
  );
};
