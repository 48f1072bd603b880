// A Sigstore bundle beside a card. We do not check who signed it, only whether its statement is about this card.
import { canonical, digestOf } from '../../../crypto/canonical.ts';
import { failed, notChecked, type Verdict } from '../../../crypto/verdict.ts';
import { parseIfJson } from '../../../json/parse.ts';
import { asObject, asText, type Json, type JsonObject, objectsIn } from '../../../json/values.ts';
import { bySpecification } from './payload-forms.ts';
import { pythonJson } from './python-json.ts';

/** Where a file keeps its bundles. They are no part of the card that a statement is about. */
const HOLDERS = ['attestations', 'verificationMaterial', 'signatures', 'signature'];

/** The in-toto statements in the DSSE envelopes at or below a value. */
function statementsIn(value: Json | undefined): JsonObject[] {
  if (typeof value !== 'object' || value === null) return [];
  const { payloadType, payload } = asObject(value);
  if (payloadType !== 'application/vnd.in-toto+json') return Object.values(value).flatMap(statementsIn);
  const statement = asObject(parseIfJson(Buffer.from(asText(payload) ?? '', 'base64'))?.value);
  return digestsIn(statement).length > 0 ? [statement] : [];
}

const digestsIn = ({ subject }: JsonObject) =>
  objectsIn(subject).flatMap(({ digest }) => asText(asObject(digest).sha256)?.toLowerCase() ?? []);

const withoutBundles = (card: JsonObject) =>
  Object.fromEntries(Object.entries(card).filter(([name]) => !HOLDERS.includes(name)));

/** Tools that wrap a card add or drop empty members, which does not make it another card. */
const meaningOf = (card: Json | undefined) => canonical(bySpecification(withoutBundles(asObject(card))));

/** Nothing for a file that holds no statement. */
export function checkStatements(file: JsonObject, card: JsonObject): Verdict | undefined {
  const statements = [...new Set([file, card])].flatMap((holder) =>
    HOLDERS.flatMap((name) => statementsIn(holder[name])),
  );
  if (statements.length === 0) return undefined;
  const meaning = meaningOf(card);
  const texts = [card, withoutBundles(card)].flatMap((body) => [canonical(body), pythonJson(body, 'as-integers')]);
  const digests = new Set([...texts, meaning].map(digestOf));
  const isAboutCard = (statement: JsonObject) =>
    digestsIn(statement).some((hex) => digests.has(`sha256:${hex}`)) || meaningOf(statement.predicate) === meaning;
  return statements.some(isAboutCard)
    ? notChecked("It carries a Sigstore statement about this card. We do not check Sigstore's signatures.")
    : failed(
        'Its Sigstore statement is about another card. This one was changed after signing, or given a borrowed statement.',
      );
}
