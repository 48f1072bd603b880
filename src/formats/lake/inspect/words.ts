// Who said what to whom, and for how much.
import { moneyInWords } from '../../../document/price-words.ts';
import { asList, asObject, asText, type Json, type JsonObject, textsIn } from '../../../json/values.ts';
import { counted } from '../../../words/text.ts';

const or = (value: Json | undefined, otherwise: string) => asText(value) ?? otherwise;
const dollars = (value: Json | undefined) =>
  typeof value === 'number' ? moneyInWords(value, 'USD') : 'no stated price';
const fields = (value: Json | undefined) => textsIn(value).join(', ') || 'no stated fields';

export function amountOf(money: Json | undefined): { value?: number; currency?: string; text: string } {
  const { value, amount, currency } = asObject(money);
  const figure = value ?? amount;
  if (typeof figure !== 'number') return { text: 'an unstated amount' };
  return { value: figure, currency: asText(currency), text: moneyInWords(figure, currency) };
}

const DECISIONS = new Map<unknown, string>([
  ['join', 'accepts'],
  ['decline', 'declines'],
  ['ask', 'is asking its owner about'],
]);

const MESSAGES = new Map<unknown, (payload: JsonObject) => string>([
  [
    'offer',
    ({ offer }) =>
      `offers a house ${dollars(asObject(offer).priceUsd)} for ${fields(asObject(offer).fields)}, for the purpose "${or(asObject(offer).purpose, 'not stated')}"`,
  ],
  [
    'decision',
    ({ decision, offerId, counter }) =>
      decision === 'counter'
        ? `counters offer ${or(offerId, '(no id)')}: ${fields(asObject(counter).fields)}, for ${dollars(asObject(counter).priceUsd)}`
        : `${DECISIONS.get(decision) ?? `answers "${or(decision, '')}" to`} offer ${or(offerId, '(no id)')}`,
  ],
  ['status', ({ offerId }) => `asks a house what became of offer ${or(offerId, '(no id)')}`],
  ['compute', () => 'asks a house to run a study, under the grant that the house gave'],
  ['fragment', () => "returns one house's randomised answer to a study"],
  ['excluded', ({ why }) => `says that it is left out of the study: ${or(why, 'no reason given')}`],
  ['receipt', () => 'hands a house the receipt for its payment'],
  ['filed', () => 'says that it has filed the receipt'],
  ['settle', ({ payments }) => `asks a payments agent to settle ${counted(asList(payments).length, 'payment')}`],
  ['settled', ({ total, currency }) => `says that it settled ${amountOf({ value: total, currency }).text}`],
  ['rejected', ({ code, why }) => `rejects a message (${or(code, 'no code')}): ${or(why, 'no reason given')}`],
]);

export const messageInWords = (who: string, payload: JsonObject): string =>
  `${who} ${MESSAGES.get(payload.kind)?.(payload) ?? `sends a message of the kind "${or(payload.kind, 'not stated')}"`}.`;

export function credentialInWords(who: string, type: string, subject: JsonObject): string {
  const whom = or(subject.id, 'an unnamed party');
  if (type === 'IntentMandate')
    return `${who} lets ${whom} spend up to ${amountOf(subject.budget).text} on "${or(subject.natural_language_description, 'no stated purpose')}".`;
  if (type === 'PaymentMandate') return `${who} orders a payment of ${amountOf(subject.amount).text} to ${whom}.`;
  if (type === 'LakeReceipt')
    return `${who} records a payment of ${amountOf(subject.amount).text} to ${whom} (settlement: ${or(subject.settlement, 'not stated')}).`;
  return `${who} issues a credential of the type ${type} about ${whom}.`;
}
