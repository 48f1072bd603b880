import { z } from 'zod';
import { SIGNATURE_STATES, type Verdict } from '../crypto/verdict.ts';
import type { Parsed } from '../json/parse.ts';
import { valueAt } from '../json/pointer.ts';
import { anyJson } from '../json/schema.ts';
import { asObject, asText, type Json, type JsonObject } from '../json/values.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { timeInWords } from '../words/text.ts';

const text = z.string();

const remarkSchema = z.object({
  what: text,
  about: z.enum(['signature', 'expiry']).optional(),
  holds: z.boolean().nullable().describe('Null where it could not be told.'),
  text,
});

export interface Inspection {
  kind: string;
  /** Who said what to whom, in a sentence. */
  summary: string;
  signature: (typeof SIGNATURE_STATES)[number];
  why?: string;
  key?: string;
  /** The signature of the card that came with it. */
  card_signature?: (typeof SIGNATURE_STATES)[number];
  expired?: boolean;
  facts: Remark[];
  /** Decoded from the very bytes that the signature is over. */
  content?: Json;
  nested: Inspection[];
  links: Remark[];
}

export const inspectionSchema: z.ZodType<Inspection> = z
  .lazy(() =>
    z.object({
      kind: text,
      summary: text,
      signature: z.enum(SIGNATURE_STATES),
      why: text.optional(),
      key: text.optional(),
      card_signature: z.enum(SIGNATURE_STATES).optional(),
      expired: z.boolean().optional(),
      facts: z.array(remarkSchema),
      content: anyJson.optional(),
      nested: z.array(inspectionSchema),
      links: z.array(remarkSchema),
    }),
  )
  .meta({ id: 'Inspection' });

export type Remark = z.infer<typeof remarkSchema>;

export const signatureOf = (verdict: Verdict): Pick<Inspection, 'signature' | 'why' | 'key'> => ({
  signature: verdict.state,
  why: 'why' in verdict ? verdict.why : undefined,
  key: verdict.state === 'verified' ? verdict.key : undefined,
});

export function signatureRemark(what: string, verdict: Verdict, whenVerified: string): Remark {
  if (verdict.state === 'verified')
    return { what, about: 'signature', holds: true, text: `With key ${verdict.key}. ${whenVerified}` };
  if (verdict.state === 'unsigned') return { what, about: 'signature', holds: null, text: 'There is no signature.' };
  return { what, about: 'signature', holds: verdict.state === 'failed' ? false : null, text: verdict.why };
}

/** Expiry is a fact of its own: an expired document's signature still verifies. */
export function expiryOf(until: Date, now: Date): { expired?: boolean; remark: Remark } {
  if (Number.isNaN(until.getTime()))
    return { remark: { what: 'Expiry', about: 'expiry', holds: null, text: 'It states no readable expiry.' } };
  const expired = until < now;
  const text = `${expired ? 'It expired' : 'It expires'} on ${timeInWords(until.toISOString())}.${expired ? ' That does not affect its signature.' : ''}`;
  return { expired, remark: { what: 'Expiry', about: 'expiry', holds: !expired, text } };
}

/** What one format made of several documents: a place for each, and how its own ones fit together. */
export interface Inspected {
  inspections: (Inspection | undefined)[];
  links?: Remark[];
}

export type Inspect = (document: JsonObject, now: Date) => Inspection;

/** For a format whose documents are each inspected alone. */
export const oneByOne =
  (isOwn: (value: Json) => boolean, inspect: Inspect) =>
  async (documents: Json[], now: Date): Promise<Inspected> => {
    const inspections = [];
    for (const document of documents) {
      await yieldToEventLoop();
      inspections.push(isOwn(document) ? inspect(asObject(document), now) : undefined);
    }
    return { inspections };
  };

/** The text of the whole paste has already been searched for repeated keys. */
export const withoutText = (value: Json): Parsed => ({ value, text: '' });

export const partyAt = (document: Json, ...pointers: string[]): string =>
  pointers.map((pointer) => asText(valueAt(document, pointer))).find(Boolean) ?? 'an unnamed party';

export const inspection = (
  kind: string,
  summary: string,
  verdict: Verdict,
  facts: Remark[],
  content: Json | undefined,
  expired?: boolean,
): Inspection => ({ kind, summary, ...signatureOf(verdict), expired, facts, content, nested: [], links: [] });
