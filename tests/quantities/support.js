// From a source's JSON to the fields that a reader takes, by way of the real finder.
import { Cursor } from '../../src/document/claim.ts';
import { plainOf } from '../../src/document/merge.ts';
import { findOwnWords } from '../../src/formats/own-fields/find.ts';
import { fieldsOf } from '../../src/quantities/index.ts';

/** The pairs that a document would quote on a topic: the source's own, then those of each skill. */
export function pairsOn(topic, value) {
  const root = Cursor.over({ value });
  const skills = root.get('skills').items();
  const ownWords = findOwnWords(root, skills);
  return [root, ...skills].map((holder) => plainOf(ownWords.on(topic, holder)) ?? []);
}

export const fieldsOn = (topic, value) => fieldsOf(pairsOn(topic, value)[0], '');
export const valuesOf = (fields) => fields.map(({ value }) => value);
