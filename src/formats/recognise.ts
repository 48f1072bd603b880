// What kind of document a piece of JSON is.
import { type RecognisedDocument, recogniseDocument } from '../document/recognise.ts';
import { asList, isObject, type Json } from '../json/values.ts';
import { recogniseCard, type RecognisedCard } from './a2a/recognise.ts';
import type { Format } from './format.ts';
import { FORMATS } from './index.ts';

export type Recognised =
  | RecognisedCard
  | RecognisedDocument
  | { kind: 'other'; format: Format }
  /** A list that holds at least one document that can be inspected. */
  | { kind: 'several' };

const formatOf = (value: Json) => FORMATS.find((format) => format.recognise?.(value));

export function recognise(value: Json): Recognised {
  const document = recogniseDocument(value);
  if (document) return document;
  const format = formatOf(value);
  if (format) return { kind: 'other', format };
  if (!isObject(value)) {
    if (asList(value).some((item) => formatOf(item)?.inspect)) return { kind: 'several' };
    const what = Array.isArray(value) ? 'a JSON list' : 'a single JSON value';
    return { kind: 'unknown', why: `It is ${what}. A card or an AgentDoc is one JSON object.` };
  }
  const why = FORMATS.map(({ whyBroken }) => whyBroken?.(value)).find(Boolean);
  return why ? { kind: 'unknown', why, isBroken: true } : recogniseCard(value);
}
