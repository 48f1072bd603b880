// One signed document, or several together, laid out for a person. Nothing is fetched.
import { refuseRepeatedKey } from '../crypto/repeated-keys.ts';
import { overLimit, type Parsed } from '../json/parse.ts';
import { asList, type Json } from '../json/values.ts';
import { Problem } from '../runtime/problem.ts';
import { counted } from '../words/text.ts';
import { FORMATS } from './index.ts';
import { type Inspected, type Inspection, signatureOf } from './inspection.ts';
import { recognise } from './recognise.ts';

const MOST_DOCUMENTS = 100;

function refuse(document: Json): never {
  const what =
    recognise(document).kind === 'unknown'
      ? 'It is none of the signed documents that can be inspected'
      : 'It is a card or an AgentDoc, which opens as a page of its own';
  throw new Problem(
    'unrecognised',
    `${what}. Give a Lake message, mandate or receipt, a SoW, a Descriptor, an evaluation record or a reputation report.`,
  );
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
    const facts = [
      { what: 'Signature', about: 'signature' as const, holds: false, text: 'why' in repeated ? repeated.why : '' },
    ];
    return {
      kind: 'ambiguous',
      summary: 'A document that can be read in two ways.',
      ...signatureOf(repeated),
      facts,
      nested: [],
      links: [],
    };
  }
  const documents = asList(value).length > 0 ? asList(value) : [value];
  if (documents.length > MOST_DOCUMENTS) throw overLimit('documents inspected at once', String(MOST_DOCUMENTS));
  const results: Inspected[] = [];
  for (const format of FORMATS) if (format.inspect) results.push(await format.inspect(documents, now));
  const inspected = documents.map(
    (document, index) => results.map(({ inspections }) => inspections[index]).find(Boolean) ?? refuse(document),
  );
  const [only] = inspected;
  return {
    ...(only && inspected.length === 1 ? only : together(inspected)),
    links: results.flatMap(({ links = [] }) => links),
  };
}
