// Whether payments and receipts given together fit the intent that they name.
import { hash } from 'node:crypto';
import { asObject, type JsonObject } from '../../model/json.ts';
import { moneyInWords } from '../../model/money.ts';
import type { Remark } from '../../model/results.ts';
import { counted } from '../../model/value-words.ts';
import { amountOf } from './lake-words.ts';

export interface Credential {
  jwt: string;
  type: string;
  claims: JsonObject;
  isVerified: boolean;
}

const subjectOf = ({ claims }: Credential) => asObject(claims.credentialSubject);
const digestOf = ({ jwt }: Credential) => `sha256-${hash('sha256', jwt, 'base64')}`;

/** A link between documents that did not all verify may be false, and cannot be called true. */
function link(what: string, holds: boolean, text: string, between: Credential[]): Remark {
  const isSound = between.every(({ isVerified }) => isVerified);
  return {
    what,
    holds: holds && !isSound ? null : holds,
    text: isSound ? text : `${text} Not every signature involved verified.`,
  };
}

function budgetLink(intent: Credential, payments: Credential[]): Remark {
  const budget = amountOf(subjectOf(intent).budget);
  const amounts = payments.map((payment) => amountOf(subjectOf(payment).amount));
  if (
    budget.value === undefined ||
    amounts.some(({ value = -1, currency }) => value < 0 || currency !== budget.currency)
  ) {
    return {
      what: 'Budget',
      holds: false,
      text: `The budget is ${budget.text}, and not every payment is a plain amount in that currency.`,
    };
  }
  // In millionths, so that 0.1 and 0.2 fit a budget of 0.3.
  const total = amounts.reduce((sum, { value = 0 }) => sum + Math.round(value * 1e6), 0) / 1e6;
  const text = `The total of ${counted(payments.length, 'payment')} given here is ${moneyInWords(total, budget.currency)}, against a budget of ${budget.text}.`;
  return link('Budget', total <= budget.value, text, [intent, ...payments]);
}

export function mandateLinks(all: Credential[]): Remark[] {
  const distinct = [...new Map(all.map((credential) => [credential.jwt, credential])).values()];
  const intents = new Map(
    distinct.filter(({ type }) => type === 'IntentMandate').map((intent) => [digestOf(intent) as unknown, intent]),
  );
  if (intents.size === 0) return [];
  const intentOf = (credential: Credential) => intents.get(subjectOf(credential).intentMandate);
  const payments = distinct.filter(({ type }) => type === 'PaymentMandate');

  const naming = [...payments, ...distinct.filter(({ type }) => type === 'LakeReceipt')].flatMap((credential) => {
    const [intent, isPayment] = [intentOf(credential), payments.includes(credential)];
    const it = `The ${isPayment ? 'payment' : 'receipt'} for ${amountOf(subjectOf(credential).amount).text}`;
    if (!intent) return [link('Intent named', false, `${it} names an intent that is not here.`, [credential])];
    const isAgent = credential.claims.issuer !== undefined && credential.claims.issuer === subjectOf(intent).id;
    return [
      link('Intent named', true, `${it} names this intent by its digest.`, [credential, intent]),
      ...(isPayment
        ? [
            link(
              'Payer',
              isAgent,
              `${it} is issued by ${isAgent ? 'the' : 'another than the'} agent that the intent authorises.`,
              [credential, intent],
            ),
          ]
        : []),
    ];
  });
  const spent = [...Map.groupBy(payments, intentOf)].flatMap(([intent, under]) =>
    intent ? [budgetLink(intent, under)] : [],
  );
  return [...naming, ...spent];
}
