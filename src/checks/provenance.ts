// Checks that a document says where and when each part came from.
import { childPointer } from '../json/pointer.ts';
import { asList, asObject, asText, isObject, objectsIn } from '../json/values.ts';
import { type Check, eachObject, type Fault, has, sectionsOf } from './finding.ts';

export const sectionHasSource: Check = (doc) =>
  sectionsOf(doc)
    .filter(([, section]) => asList(asObject(section).from).length === 0)
    .map(([pointer, , name]) => [pointer, `The section "${name}" does not say which sources it came from.`]);

export const sourcesExist: Check = (doc) => {
  const ids = new Set(objectsIn(doc.sources).map(({ id }) => id));
  const faults: Fault[] = [];
  for (const [pointer, section] of sectionsOf(doc)) {
    const from = asList(asObject(section).from);
    for (const [index, id] of from.entries()) {
      if (!ids.has(id))
        faults.push([`${pointer}/from/${index}`, `It cites ${JSON.stringify(id)}, which is not among the sources.`]);
    }
    // §9.3 forbids these too, but the reference checker passes them.
    const cited = new Set(from);
    eachObject(section, pointer, (object, at) => {
      for (const [key, id] of Object.entries(object)) {
        if (!key.endsWith('_from') || key === 'learns_from' || typeof id !== 'string' || cited.has(id)) continue;
        faults.push([
          childPointer(at(), key),
          `It names "${id}", which its section's "from" does not list.`,
          'warning',
        ]);
      }
    });
  }
  return faults;
};

export const assembledAt: Check = (doc) =>
  has(doc, 'package') || asText(doc.assembled_at)
    ? []
    : [['/assembled_at', '"assembled_at" is missing, so the age of these facts is unknown.']];

export const fetchedAt: Check = (doc) =>
  asList(has(doc, 'package') ? [] : doc.sources).flatMap((source, index): Fault[] => {
    const isDated =
      isObject(source) && (asText(source.fetched_at) ?? (source.kind === 'observation' && asText(source.at)));
    return isDated
      ? []
      : [
          [
            `/sources/${index}`,
            'No time is recorded for this source: it needs "fetched_at", or "at" for an observation.',
          ],
        ];
  });
