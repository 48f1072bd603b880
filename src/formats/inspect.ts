// One signed document, or several together, laid out for a person. Nothing is fetched.
import { refuseRepeatedKey } from '../crypto/repeated-keys.ts';
import { notChecked } from '../crypto/verdict.ts';
import { overLimit, type Parsed } from '../json/parse.ts';
import { asList, asObject, asText, type Json } from '../json/values.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { Problem } from '../runtime/problem.ts';
import { counted } from '../words/text.ts';
import { type Inspection, signatureOf } from './inspection.ts';
import { LakeReader } from './lake/inspect/documents.ts';
import { type Credential, mandateLinks } from './lake/inspect/mandate-links.ts';
import { lakePartIn, recognise } from './recognise.ts';
import { FAMILY_INSPECTORS } from './terms/inspect.ts';

const MOST_DOCUMENTS = 100;
const SEALED = "It is encrypted to its recipient's key, and its signature is inside.";

async function inspectOne(value: Json, lake: LakeReader, now: Date): Promise<Inspection> {
  const is = recognise(value);
  const document = asObject(value);
  switch (is.kind) {
    case 'message':
      return lake.message(document);
    case 'credential':
      return lake.credential(asText(document.credential ?? value) ?? '', document.card);
    case 'sealed':
      return {
        kind: 'sealed-message',
        summary: 'A sealed Lake message. Only its recipient can read it.',
        ...signatureOf(notChecked(SEALED)),
        facts: [{ what: 'Signature', holds: null, text: SEALED }],
        nested: [],
        links: [],
      };
    case 'descriptor':
    case 'terms':
    case 'evaluation':
    case 'report':
      return FAMILY_INSPECTORS[is.kind](document, now);
    default: {
      const card = lake.card(value);
      if (card) return card;
      const what =
        is.kind === 'unknown'
          ? 'It is none of the signed documents that can be inspected'
          : 'It is a card or an AgentDoc, which opens as a page of its own';
      throw new Problem(
        'unrecognised',
        `${what}. Give a Lake message, mandate or receipt, a SoW, a Descriptor, an evaluation record or a reputation report.`,
      );
    }
  }
}

/** Several documents are only as sound as the least sound of them. */
function together(nested: Inspection[]): Inspection {
  const weakest = (['failed', 'not_checked', 'unsigned'] as const).flatMap((state) =>
    nested.filter(({ signature }) => signature === state),
  )[0];
  const summary = `${counted(nested.length, 'document')}, given together.`;
  return {
    kind: 'several',
    summary,
    signature: weakest?.signature ?? 'verified',
    why: weakest?.why,
    facts: [],
    nested,
    links: [],
  };
}

export async function inspect({ value, text }: Parsed, now: Date): Promise<Inspection> {
  const repeated = refuseRepeatedKey(text);
  if (repeated) {
    const facts = [{ what: 'Signature', holds: false, text: 'why' in repeated ? repeated.why : '' }];
    return {
      kind: 'ambiguous',
      summary: 'A document that can be read in two ways.',
      ...signatureOf(repeated),
      facts,
      nested: [],
      links: [],
    };
  }
  const documents = (asList(value).length > 0 ? asList(value) : [value]).map((one) => lakePartIn(one) ?? one);
  if (documents.length > MOST_DOCUMENTS) throw overLimit('documents inspected at once', String(MOST_DOCUMENTS));
  const lake = new LakeReader(now);
  await lake.meet(value);
  const inspected: Inspection[] = [];
  const credentials: Credential[][] = [];
  for (const document of documents) {
    await yieldToEventLoop();
    inspected.push(await inspectOne(document, lake, now));
    credentials.push(lake.credentials.splice(0));
  }
  const [only] = inspected;
  return { ...(only && inspected.length === 1 ? only : together(inspected)), links: mandateLinks(credentials) };
}
