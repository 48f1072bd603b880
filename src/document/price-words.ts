// Money as a person reads it. Amounts stay exact: nothing here rounds.
import { code as isoCurrency } from 'currency-codes';
import { asObject, asText, isObject, type Json, type JsonObject, objectsIn } from '../json/values.ts';
import { numberInWords } from '../words/text.ts';
import type { Price } from './schema/section-parts.ts';

/** An amount in whole units, as Lake and AP2 write one. */
export const moneyInWords = (amount: number, currency: Json | undefined): string =>
  `${numberInWords(amount)} ${asText(currency) ?? '(no currency stated)'}`;

export const microInWords = (micro: number, currency: Json | undefined): string => moneyInWords(micro / 1e6, currency);

/** ISO 4217's exponents. Intl's are for display, and differ for HUF, IDR and others. */
const placesOf = (currency: Json | undefined) => isoCurrency(asText(currency)?.slice(0, 4) ?? '')?.digits ?? 0;

/** Agent SoW counts in a currency's smallest unit. XCR is printed as written, as its makers print it. */
function smallestUnitsInWords(amount: number, currency: Json | undefined): string {
  const places = placesOf(currency);
  if (places === 0 || !Number.isSafeInteger(amount)) return moneyInWords(amount, currency);
  const digits = String(Math.abs(amount)).padStart(places + 1, '0');
  return `${amount < 0 ? '-' : ''}${numberInWords(Number(digits.slice(0, -places)))}.${digits.slice(-places)} ${currency as string}`;
}

/** Where a price is printed in whole units, what its source says, so that a reader can tell the two apart. */
export function asWritten(price: Json | undefined): string | undefined {
  const { currency, per_task, schedule, ceiling, cap } = asObject(price);
  const amounts = [
    per_task,
    ...objectsIn(schedule).map(({ per_unit }) => per_unit),
    asObject(ceiling).amount,
    asObject(cap).amount,
  ];
  const written = amounts.filter((amount) => typeof amount === 'number').map(numberInWords);
  if (placesOf(currency) === 0 || written.length === 0) return undefined;
  return `The terms count in the currency's smallest unit, and write ${written.join('; ')}.`;
}

function meterInWords({ meter, per, unit, per_unit, pass_through }: JsonObject, currency: Json | undefined): string {
  const name = asText(meter) ?? 'unit';
  const counted = typeof per === 'number' && per !== 1 ? `${numberInWords(per)} ${name}` : name;
  const label = asText(unit) && unit !== meter ? ` (${asText(unit) ?? ''})` : '';
  const rate = typeof per_unit === 'number' ? `${smallestUnitsInWords(per_unit, currency)} per ${counted}` : counted;
  return `${rate}${label}${pass_through === true ? ', passed through at cost' : ''}`;
}

export interface PriceLine {
  text: string;
  /** The members of the price that this line says. */
  says: (keyof Price | 'rates')[];
  /** A limit on the price, as against a rate. */
  isLimit?: boolean;
}

/** An Agent SoW price, a line for each rate and limit. */
export function priceLines(price: Json | undefined): PriceLine[] {
  if (!isObject(price)) return [];
  const { arrangement, currency, per_task, amount_micro, unit } = price;
  const amount = (value: Json | undefined) =>
    typeof value === 'number' ? smallestUnitsInWords(value, currency) : undefined;
  const [ceiling, cap] = [asObject(price.ceiling), asObject(price.cap)];
  const days = asObject(price.reservation).window_days;
  const each = ` per ${asText(unit) ?? 'task'}`;
  const lines: (PriceLine | false | undefined | '')[] = [
    arrangement === 'no_charge' && { text: 'No charge', says: ['arrangement'] },
    amount(per_task) && { text: `${amount(per_task) ?? ''}${each}`, says: ['per_task', 'currency', 'unit'] },
    typeof amount_micro === 'number' && {
      text: microInWords(amount_micro, currency) + each,
      says: ['amount_micro', 'currency', 'unit'],
    },
    ...objectsIn(price.rates).map(
      (rate): PriceLine | undefined | '' =>
        amount(rate.per_task) && {
          text: `${amount(rate.per_task) ?? ''} per task of ${asText(rate.offering) ?? 'any offering'}`,
          says: ['rates', 'currency'],
        },
    ),
    ...objectsIn(price.schedule).map((meter): PriceLine => ({
      text: meterInWords(meter, currency),
      says: ['schedule', 'currency'],
    })),
    amount(ceiling.amount) && {
      text: `At most ${amount(ceiling.amount) ?? ''}${ceiling.period ? ` per ${asText(ceiling.period) ?? ''}` : ''}`,
      says: ['ceiling'],
      isLimit: true,
    },
    amount(cap.amount) && { text: `Capped at ${amount(cap.amount) ?? ''}`, says: ['cap'], isLimit: true },
    typeof days === 'number' && { text: `Funds are reserved for ${days} days`, says: ['reservation'], isLimit: true },
  ];
  return lines.filter((line) => typeof line === 'object');
}
