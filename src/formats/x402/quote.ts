// The quote in a 402: in the PAYMENT-REQUIRED header from x402 version 2, and in the body in version 1.
import { observed } from '../../document/claim.ts';
import type { Claims } from '../../document/draft.ts';
import type { Probe, Quote } from '../../document/evidence.ts';
import type { PaymentQuote } from '../../document/schema/section-parts.ts';
import { parseIfJson } from '../../json/parse.ts';
import { recognisableSecret } from '../../json/secrets.ts';
import { asList, asObject, isObject, type Json, type JsonObject } from '../../json/values.ts';
import type { Attribution } from '../../presentation/attribution.ts';
import { type Line, remark } from '../../presentation/line.ts';
import { linesOf, restLines } from '../../presentation/lines.ts';
import type { Known } from '../../presentation/part.ts';
import { type Rows, unlessEmpty } from '../../presentation/special-rows.ts';
import { networkName } from '../../quantities/money/assets.ts';
import { distinctBy } from '../../runtime/distinct.ts';
import { priceOfQuote, rateInWords } from '../../topics/price-values.ts';
import type { Format } from '../format.ts';

const MOST_QUOTES = 20;

const nameIn = (value: Json | undefined) =>
  typeof value === 'string' && /^[\w:./@-]{1,128}$/.test(value) && !recognisableSecret(value) ? value : undefined;

/** A larger number has already lost digits when it is parsed. */
function atomicIn(value: Json | undefined): string | undefined {
  const digits = typeof value === 'number' && Number.isSafeInteger(value) ? String(value) : value;
  return typeof digits === 'string' && /^\d{1,78}$/.test(digits) ? digits : undefined;
}

/** What `extra` calls the asset is never read, since any token can call itself USDC. */
function quoteIn({ scheme, network, asset, amount, maxAmountRequired, payTo }: JsonObject): Quote | undefined {
  const [where, what, atomic] = [nameIn(network), nameIn(asset), atomicIn(amount ?? maxAmountRequired)];
  return where && what && atomic
    ? { scheme: nameIn(scheme), network: where, asset: what, amount: atomic, pay_to: nameIn(payTo) }
    : undefined;
}

export function readQuotes(header: string | undefined, body: JsonObject): Pick<Probe, 'quotes' | 'hasBrokenQuote'> {
  const inHeader = asObject(parseIfJson(Buffer.from(header ?? '', 'base64'))?.value);
  // A JSON-RPC server may wrap the body's quote in its error.
  const holders = [inHeader, body, asObject(asObject(body.error).data)];
  const offers = holders.map(({ accepts }) => asList(accepts)).find(({ length }) => length > 0) ?? [];
  const read = offers.slice(0, MOST_QUOTES).flatMap((offer) => quoteIn(asObject(offer)) ?? []);
  const isBroken = read.length < offers.length || (header !== undefined && offers.length === 0);
  return {
    quotes: read.length > 0 ? distinctBy(read, (quote) => JSON.stringify(quote)) : undefined,
    hasBrokenQuote: isBroken || undefined,
  };
}

function observes({ quotes = [], exchange, observation }: Probe): Claims {
  const seen = (text: string | undefined) => (text === undefined ? undefined : observed(observation, text));
  const drafts = quotes.map(({ scheme, network, asset, amount, pay_to }) => ({
    // The two versions of x402 spell a network differently, and a hexadecimal address has no case.
    id: seen(
      [exchange, scheme, networkName(network), asset.startsWith('0x') ? asset.toLowerCase() : asset]
        .filter(Boolean)
        .join(' '),
    ),
    exchange: seen(exchange),
    scheme: seen(scheme),
    network: seen(network),
    asset: seen(asset),
    atomic_amount: seen(amount),
    pay_to: seen(pay_to),
  }));
  return drafts.length > 0 ? { sells: { quotes: drafts } } : {};
}

function quoteLines(quote: Known<PaymentQuote>, attribution: Attribution): Line[] {
  const value = isObject(quote.value) && priceOfQuote(quote.known, quote.at);
  if (!value) return linesOf(quote, attribution, 0, true);
  // The id only repeats the other members.
  quote.take('id');
  const [exchange, network, scheme] = [quote.take('exchange'), quote.take('network'), quote.take('scheme')];
  const aside = [exchange && `for ${exchange.known}`, network && `on ${network.known}`, scheme?.known];
  return [
    { at: quote.at, text: rateInWords(value), aside: aside.filter(Boolean).join(' · '), style: 'strong' },
    ...restLines(quote, attribution, 1),
  ];
}

const MEANING = 'That was quoted for the request that we sent, and nothing was paid. Work may cost another amount.';

const rows: Rows<'sells'> = (section, attribution) => {
  const lines = section.takeList('quotes').flatMap((quote) => quoteLines(quote, attribution));
  return unlessEmpty('quoted when asked', lines.length > 0 ? [...lines, remark(MEANING)] : []);
};

export const x402Quote: Format = {
  observes,
  layouts: { sells: { summary: ({ quotes }) => [quotes && 'a price quoted by its endpoint'], rows } },
  itemLists: {
    'sells.quotes': {
      nameOf(id) {
        const words = id.split(' ');
        return `its quote for ${words[0] ?? ''} on ${words.at(-2) ?? ''}`;
      },
    },
  },
};
