// Money as a person reads it. Amounts stay exact: nothing here rounds.
import { asObject, asText, isObject, type Json, type JsonObject, objectsIn } from './json.ts';

const DIGITS = new Intl.NumberFormat('en-US', { maximumFractionDigits: 20 });
const ISO_CURRENCIES = new Set(Intl.supportedValuesOf('currency'));

export const numberInWords = (value: number): string => DIGITS.format(value);

/** An amount in whole units, as Lake and AP2 write one. */
export const moneyInWords = (amount: number, currency: Json | undefined): string =>
  `${numberInWords(amount)} ${asText(currency) ?? '(no currency stated)'}`;

export const microInWords = (micro: number, currency: Json | undefined): string => moneyInWords(micro / 1e6, currency);

/** Agent SoW counts in a currency's smallest unit. XCR is printed as written, as its makers print it. */
function smallestUnitsInWords(amount: number, currency: Json | undefined): string {
  if (typeof currency !== 'string' || !ISO_CURRENCIES.has(currency) || !Number.isInteger(amount))
    return moneyInWords(amount, currency);
  const places =
    new Intl.NumberFormat('en-US', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ?? 0;
  if (places === 0) return moneyInWords(amount, currency);
  const whole = (amount / 10 ** places).toLocaleString('en-US', { minimumFractionDigits: places });
  return `${whole} ${currency} (${numberInWords(amount)} in its smallest unit)`;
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
  says: string[];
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
      (rate) =>
        amount(rate.per_task) && {
          text: `${amount(rate.per_task) ?? ''} per task of ${asText(rate.offering) ?? 'any offering'}`,
          says: ['rates', 'currency'],
        },
    ),
    ...objectsIn(price.schedule).map((meter) => ({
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
