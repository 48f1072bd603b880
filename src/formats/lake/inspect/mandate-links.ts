// Whether payments and receipts given together fit the intent that they name.
import { hash } from 'node:crypto';
import { moneyInWords } from '../../../document/price-words.ts';
import { asObject, type Json, type JsonObject } from '../../../json/values.ts';
import { counted } from '../../../words/text.ts';
import type { Remark } from '../../inspection.ts';
import { amountOf } from './words.ts';

export interface LakeCredential {
  jwt: string;
  type: string;
  issuer: Json | undefined;
  claims: JsonObject;
  isVerified: boolean;
}

const subjectOf = ({ claims }: LakeCredential) => asObject(claims.credentialSubject);
const digestOf = ({ jwt }: LakeCredential) => `sha256-${hash('sha256', jwt, 'base64')}`;

/** A link between documents that did not all verify may be false, and cannot be called true. */
function link(what: string, holds: boolean, text: string, between: LakeCredential[]): Remark {
  const isSound = between.every(({ isVerified }) => isVerified);
  return {
    what,
    holds: holds && !isSound ? null : holds,
    text: isSound ? text : `${text} Not every signature involved verified.`,
  };
}

function budgetLink(intent: LakeCredential, payments: LakeCredential[]): Remark {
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

/** A credential given in two documents is one credential. Listed twice in one document, it is asked for twice. */
function withoutCopies(byDocument: LakeCredential[][]): LakeCredential[] {
  const kept = new Map<string, LakeCredential[]>();
  for (const [jwt, same] of byDocument.flatMap((credentials) => [...Map.groupBy(credentials, (one) => one.jwt)])) {
    if (same.length > (kept.get(jwt)?.length ?? 0)) kept.set(jwt, same);
  }
  return [...kept.values()].flat();
}

function namingLinks(credential: LakeCredential, intent: LakeCredential | undefined): Remark[] {
  const isPayment = credential.type === 'PaymentMandate';
  const it = `The ${isPayment ? 'payment' : 'receipt'} for ${amountOf(subjectOf(credential).amount).text}`;
  if (!intent) return [link('Intent named', false, `${it} names an intent that is not here.`, [credential])];
  const named = link('Intent named', true, `${it} names this intent by its digest.`, [credential, intent]);
  if (!isPayment) return [named];
  const isAgent = credential.issuer !== undefined && credential.issuer === subjectOf(intent).id;
  const text = `${it} is ${isAgent ? '' : 'not '}issued by the agent that the intent authorises.`;
  return [named, link('Payer', isAgent, text, [credential, intent])];
}

export function mandateLinks(byDocument: LakeCredential[][]): Remark[] {
  const credentials = withoutCopies(byDocument);
  const ofType = (wanted: string) => credentials.filter(({ type }) => type === wanted);
  const intents = new Map<unknown, LakeCredential>(ofType('IntentMandate').map((intent) => [digestOf(intent), intent]));
  if (intents.size === 0) return [];
  const intentOf = (credential: LakeCredential) => intents.get(subjectOf(credential).intentMandate);
  const payments = ofType('PaymentMandate');
  return [
    ...[...payments, ...ofType('LakeReceipt')].flatMap((credential) => namingLinks(credential, intentOf(credential))),
    ...[...Map.groupBy(payments, intentOf)].flatMap(([intent, under]) => (intent ? [budgetLink(intent, under)] : [])),
  ];
}
