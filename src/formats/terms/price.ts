// The price clause, Agent SoW §5.5. Any part of it that is left unread could be the dearer part, so it stands or falls whole.
import { z } from 'zod';
import type { Cursor } from '../../document/claim.ts';
import { itemsOf, type Parts, quoteRest } from '../../document/draft.ts';
import type { Price } from '../../document/schema/section-parts.ts';
import type { ReadContext } from '../format.ts';
import { type ClauseRule, count, positive, prose, readGraded } from './clause.ts';

const eachOnce =
  <Key extends string>(key: Key) =>
  (items: Record<Key, string>[]) =>
    new Set(items.map((item) => item[key])).size === items.length;
const notUnder = (arrangement: string) => z.never(`has no place under ${arrangement}`).optional();

// `amount_micro` is not in §5.5.1, but it is how the family writes money elsewhere, and its scale is plain.
const rate = z
  .object({ offering: prose, per_task: count.optional(), amount_micro: count.optional() })
  .refine(
    ({ per_task, amount_micro }) => (per_task === undefined) !== (amount_micro === undefined),
    'does not give exactly one amount',
  );

const knownMeter = z.object({
  meter: prose,
  per: positive.optional(),
  unit: prose.optional(),
  per_unit: count,
  pass_through: z.boolean().optional(),
});
const METER_MEMBERS = Object.keys(knownMeter.shape);

// §5.5.2: `per` defaults to 1, so a misspelt one would multiply the rate.
const meter = knownMeter
  .loose()
  .refine(
    (line) => line.per !== undefined || Object.keys(line).every((key) => METER_MEMBERS.includes(key)),
    'has an unknown member and no "per", so its divisor is in doubt',
  )
  .pipe(knownMeter);

const limits = {
  ceiling: z.object({ amount: count, period: z.literal('month') }),
  cap: z.object({ amount: positive }),
  reservation: z.object({ window_days: positive }),
};

const shape = z.discriminatedUnion(
  'arrangement',
  [
    z.object({
      arrangement: z.literal('fixed_fee'),
      currency: prose,
      rates: z.array(rate).min(1, 'is empty').refine(eachOnce('offering'), 'prices one offering twice'),
      schedule: notUnder('fixed_fee'),
      ...z.object(limits).partial().shape,
    }),
    // §5.5.3 and §5.5.4: there is no metered price without a cap and a reservation.
    z.object({
      arrangement: z.literal('time_and_materials'),
      currency: prose,
      schedule: z.array(meter).min(1, 'is empty').refine(eachOnce('meter'), 'prices one meter twice'),
      rates: notUnder('time_and_materials'),
      ...limits,
      ceiling: limits.ceiling.optional(),
    }),
    // §5.5.7: the arrangement, its grade, and nothing else.
    z
      .looseObject({ arrangement: z.literal('no_charge') })
      .refine(
        (price) => Object.keys(price).every((key) => key === 'arrangement' || key === 'grade'),
        'says no_charge, and carries other members too',
      )
      .transform(({ arrangement }) => ({ arrangement })),
  ],
  'is not fixed_fee, time_and_materials or no_charge',
);

type Clause = Pick<Price, 'arrangement' | 'currency' | 'schedule' | keyof typeof limits> & {
  rates?: z.infer<typeof rate>[];
};

export const PRICE: ClauseRule<Clause> = { name: 'price clause', cite: '§5.5', section: 'sells', shape };

const pricePath = (offering: string) => (offering ? `sells.offerings.${offering}.price` : 'sells.offerings.price');

/** What a meter says beyond its known members, under that meter's name. */
const restOfMeters = (price: Cursor) =>
  price
    .get('schedule')
    .items()
    .flatMap((line) => {
      const [name, value] = [line.get('meter').text(), quoteRest(line, {}, METER_MEMBERS)];
      return name && value.length > 0 ? [{ name, value }] : [];
    });

/** Reads the clause once, and gives the price of each of the things that the terms are for. */
export function readPriceClause(price: Cursor, covered: string[], context: ReadContext): Map<string, Parts<Price>> {
  const clause = readGraded(price, { ...PRICE, affects: covered.map(pricePath) }, context.unread);
  if (!clause) return new Map();
  const { rates, ...shared } = clause;
  // A minimum or a surcharge changes the price, so whatever else the clause says is quoted beside it.
  const rest = [...quoteRest(price, clause, ['grade']), ...restOfMeters(price)];
  if (!rates) return new Map(covered.map((id) => [id, { ...shared, own_words: rest }]));

  const prices = new Map<string, Parts<Price>>();
  const [isCovered, given] = [new Set(covered), itemsOf(rates)];
  for (const [index, at] of price.get('rates').items().entries()) {
    const { offering, ...amounts } = given[index] ?? {};
    if (offering && isCovered.has(offering.value)) {
      const ofRate = quoteRest(at, amounts, ['offering']);
      const { arrangement, currency } = shared;
      prices.set(offering.value, {
        arrangement,
        currency,
        ...amounts,
        ...shared,
        own_words: ofRate.length > 0 ? [...rest, ...ofRate] : rest,
      });
      context.repeated(offering);
    } else {
      const why =
        'A rate is for an offering that the terms do not cover or the agent does not list (Agent SoW §5.2, §12.1).';
      context.unread({ at: [at], why, section: 'sells', affects: offering && [pricePath(offering.value)] });
    }
  }
  return prices;
}
