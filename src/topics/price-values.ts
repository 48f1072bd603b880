// Every price in a document, from wherever it stands: signed terms, an operator's own fields, or a menu.
import { everyOffering, OFFERING_LISTS } from '../document/offerings.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import type { PaymentQuote, Price } from '../document/schema/section-parts.ts';
import { decimalOf, groupDecimal, isZero, shiftDecimal } from '../quantities/decimals.ts';
import { fromSmallestUnit, priceOfAsset, readPrices } from '../quantities/index.ts';
import type { FieldReading } from '../quantities/reading.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { counted, numberInWords } from '../words/text.ts';
import { endpointDemands } from './probed.ts';
import { type Found, foundIn, type Reader, type Value } from './topic.ts';

export interface PriceValue extends Value {
  /** An exact decimal in the currency's main unit. "0" is free, and has no currency. */
  amount: string;
  currency?: string;
  per?: string;
  offering?: string;
  /** Which end of a range this is. */
  end?: 'low' | 'high';
  /** The most that a metered engagement can cost, in words. */
  cap?: string;
  /** The same as a decimal in the rate's currency, where it is stated. */
  cap_amount?: string;
  /** The terms count in the currency's smallest unit, and we do not know how many of those make one. */
  decimals_unknown?: true;
  /** The endpoint quoted it for this request of ours. */
  quoted_for?: string;
}

type Stated = Omit<PriceValue, 'text'>;

export function amountInWords({ amount, currency, per, decimals_unknown }: Omit<Stated, 'at'>): string {
  if (isZero(amount)) return 'Free';
  const unit = decimals_unknown ? `of the smallest unit of ${currency ?? ''}` : (currency ?? '');
  return `${groupDecimal(amount)} ${unit}${per ? ` per ${per}` : ''}`;
}

/** The price without the offering that it is for. */
export const rateInWords = (price: Stated): string =>
  `${price.end ? { low: 'from ', high: 'up to ' }[price.end] : ''}${amountInWords(price)}${price.cap ? `, capped at ${price.cap}` : ''}`;

export const AS_QUOTED = 'quoted for the request that we sent';

const inWordsToo = (price: Stated): PriceValue => ({
  ...price,
  currency: isZero(price.amount) ? undefined : price.currency,
  text:
    rateInWords(price) + (price.offering ? `, for ${price.offering}` : '') + (price.quoted_for ? `, ${AS_QUOTED}` : ''),
});

/** Agent SoW counts in a currency's smallest unit. */
function money(count: number | undefined, currency: string | undefined): Omit<Stated, 'at'> | undefined {
  const read = count === undefined || !currency ? undefined : fromSmallestUnit(count, currency);
  return (
    read && { amount: read.amount, currency: read.currency, ...(!read.decimalsKnown && { decimals_unknown: true }) }
  );
}

function ratesOf(price: Price, at: string): Stated[] {
  const { arrangement, currency, per_task, amount_micro, unit = 'task', schedule = [] } = price;
  if (arrangement === 'no_charge') return [{ amount: '0', at: `${at}/arrangement` }];
  const [fee, micro, most] = [money(per_task, currency), decimalOf(amount_micro), money(price.cap?.amount, currency)];
  const cap = most ? amountInWords(most) : 'an amount that is not stated';
  return [
    ...(fee ? [{ ...fee, per: unit, at: `${at}/per_task` }] : []),
    ...(micro && currency
      ? [
          {
            amount: shiftDecimal(micro, -6).replace(/\.?0+$/, '') || '0',
            currency,
            per: unit,
            at: `${at}/amount_micro`,
          },
        ]
      : []),
    ...schedule.flatMap(({ meter = 'unit', per = 1, per_unit }, index) => {
      const rate = money(per_unit, currency);
      const counted = per === 1 ? meter : `${numberInWords(per)} ${meter}`;
      return rate
        ? [{ ...rate, per: counted, cap, cap_amount: most?.amount, at: `${at}/schedule/${index}/per_unit` }]
        : [];
    }),
  ];
}

export function priceOfQuote(quote: PaymentQuote, at: string): Stated | undefined {
  const { network = '', asset = '', atomic_amount = '', scheme, exchange = 'a probe' } = quote;
  const quoted = priceOfAsset({ network, asset, atomicAmount: atomic_amount });
  return quoted && { ...quoted, end: scheme === 'upto' ? 'high' : undefined, quoted_for: exchange, at };
}

/** Each price clause with its place, and the offering that it is for. */
function clausesIn({ sections: { sells } }: AgentDoc) {
  return OFFERING_LISTS.flatMap((list) =>
    (sells?.[list] ?? []).flatMap((offering, index) => {
      const at = `/sections/sells/${list}/${index}`;
      const others = (offering.other_terms ?? []).map(({ price }, other) => ({
        price,
        at: `${at}/other_terms/${other}/price`,
      }));
      return [{ price: offering.price, at: `${at}/price` }, ...others].flatMap((clause) =>
        clause.price ? [{ ...clause, price: clause.price, offering }] : [],
      );
    }),
  );
}

const clauseReadings = new WeakMap<Price, FieldReading<PriceValue>>();

const generalFieldsIn = ({ doc, ownFields }: Reader) =>
  ownFields(doc.sections.sells?.own_words?.price, '/sections/sells/own_words/price');

/** Reads one clause at each step, and remembers it, since a document may have thousands. */
export function* readClauses(reader: Reader, [around] = generalFieldsIn(reader)) {
  for (const { price, at, offering } of clausesIn(reader.doc)) {
    const reading = getOrMake(clauseReadings, price, () => {
      const own = reader.ownFields(price.own_words, `${at}/own_words`).map((fields) => readPrices(fields, around));
      const name = offering.name ?? offering.id;
      const values = [...ratesOf(price, at), ...own.flatMap(({ values }) => values)].map((one) =>
        inWordsToo({ ...one, offering: [name, one.offering].filter(Boolean).join(', ') || undefined }),
      );
      return { values, unread: own.flatMap(({ unread }) => unread), remarks: own.flatMap(({ remarks }) => remarks) };
    });
    yield { price, offering, reading };
  }
}

export function pricesIn(reader: Reader): Found<PriceValue> {
  const { doc } = reader;
  const { menu = [], quotes = [] } = doc.sections.sells ?? {};
  const general = generalFieldsIn(reader);
  const clauses = [...readClauses(reader, general)];
  const priced = new Set(clauses.flatMap(({ offering, reading }) => (reading.values.length > 0 ? offering : [])));
  const ofMenu = menu.flatMap(({ label, sku, unit, price }, index): Stated[] => {
    const [amount, at] = [decimalOf(price?.value), `/sections/sells/menu/${index}/price/value`];
    return amount && price?.currency
      ? [{ amount, currency: price.currency, per: unit, offering: label ?? sku, at }]
      : [];
  });
  const ofProcesses = (doc.sections.terms?.proposals ?? []).flatMap(({ price, process }, index) =>
    price && process
      ? ratesOf(price, `/sections/terms/proposals/${index}/price`).map((rate) => ({ ...rate, offering: process.id }))
      : [],
  );
  const ofQuotes = quotes.flatMap((quote, index) => priceOfQuote(quote, `/sections/sells/quotes/${index}`) ?? []);
  const forAll = [...general.map((fields) => readPrices(fields)), { values: ofMenu, unread: [], remarks: [] }];
  const others = [...forAll, { values: [...ofProcesses, ...ofQuotes], unread: [], remarks: [] }];
  const found = foundIn([
    ...clauses.map(({ reading }) => reading),
    ...others.map((reading) => ({ ...reading, values: reading.values.map(inWordsToo) })),
  ]);
  // One offering's price must not pass for them all.
  const unpriced = forAll.some(({ values }) => values.length > 0)
    ? 0
    : everyOffering(doc.sections.sells).length - priced.size;
  const isOnlyQuoted = found.values.every(({ quoted_for }) => quoted_for);
  const isPassedThrough = clauses.some(({ price }) => price.schedule?.some(({ pass_through }) => pass_through));
  return {
    ...found,
    doubts: [
      ...found.doubts,
      isOnlyQuoted
        ? 'its work may cost another amount, and no price is stated for that'
        : unpriced > 0 && `no price is stated for ${counted(unpriced, 'other offering')}`,
      found.values.every(({ amount, quoted_for }) => isZero(amount) && !quoted_for) &&
        endpointDemands(doc, 'payment') &&
        'its endpoint asked for payment',
      isPassedThrough && 'some costs are passed through at whatever they come to',
    ],
  };
}
