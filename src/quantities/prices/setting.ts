// What the fields beside an amount, and around it, say about its currency, its scale and its unit.
import { type Field, isList, textsOf } from '../fields.ts';
import { isContractAddress, isKnownNetwork, isTestNetwork, tokenAt } from '../money/assets.ts';
import { currencyOfWord, isNational, signOf } from '../money/currencies.ts';
import { asWords, isOneOf } from '../names.ts';
import { asPhrase, shortText } from '../reading.ts';
import { periodOfAdverb } from '../time-units.ts';
import { SCALED } from './names.ts';
import { unitOf } from './units.ts';

/** A currency is `null` where one is stated and is not plain: "credits", or several. */
export interface Setting {
  /** What prices are counted in. */
  currency?: string | null;
  /** What they are paid with. That is the currency of a bare number, and leaves "$" alone. */
  token?: string | null;
  network?: string;
  /** The contract address of the token. */
  address?: string;
  isTest?: boolean;
  per?: string;
  /** Whether a scale or a unit is stated and not understood, or the block is switched off. */
  isUnclear?: boolean;
  /** Whether this is a shape in which whole numbers often count a currency's smallest unit. */
  mayCountSmallest?: boolean;
}

const PREFIX = '((price|pricing|cost|fee|billing|payment|default|base|settlement)_)?';
const CURRENCY = isOneOf(`${PREFIX}(currency(_code)?|currencies|denomination)`);
const TOKEN = isOneOf(`${PREFIX}(token|asset)(_symbol)?|symbol|(accepted|supported)_(tokens|assets|currencies)`);
const ADDRESS = isOneOf(`${PREFIX}(token|asset|currency|usdc)(_address|_contract)?|mint`);
const NETWORK = isOneOf(`(${PREFIX}|supported_)(networks?|chains?)(_id)?`);
const UNIT = isOneOf(`${PREFIX}(units?|per)`);
const PERIOD = isOneOf(`${PREFIX}(period|interval|cycle|frequency)`);
const MODEL = isOneOf(`${PREFIX}(model|type|mode)|pricing`);
const MULTIPLE = isOneOf(
  'quantity|qty|unit_(size|count|quantity)|per_units?_count|interval_count|scale|exponent|divisor',
);
/** Kinds of amount that are not simply the price, as `type: "percentage"` says. */
const OTHER_KIND = /percent|commission|share|minimum|starting|estimat|discount|deposit|credit|trial|overage/i;
/** A scale that stands in a field of any name, alone or in a sentence. */
const ON_SCALE =
  /^(?:cents?|micros?|wei|lamports|atomic)$|\bin (?:\w{1,5} )?(?:cents|micro|wei|lamports)|\b(?:atomic|base|minor|smallest)[ _-]units?\b/i;
/** Blocks that say how to pay, whose currency is that of the prices beside them. */
const WAYS_TO_PAY = isOneOf('networks|chains|(payment_)?methods|payments?|x402|asset|token|currency|settlement');

type Member = [words: string, field: Field];
const membersOf = (fields: Field[]): Member[] => fields.map((field) => [asWords(field.name ?? ''), field]);
const fieldsNamed = (members: Member[], pattern: RegExp) =>
  members.filter(([words]) => pattern.test(words)).map(([, field]) => field);
const textsNamed = (members: Member[], pattern: RegExp) => fieldsNamed(members, pattern).flatMap(textsOf);

const codeOf = (text: string) =>
  isNational(text.toUpperCase()) ? text.toUpperCase() : (currencyOfWord(text) ?? signOf(text)?.usually ?? null);

function currencyAmong(texts: string[]): string | null | undefined {
  const codes = new Set(texts.filter((text) => !isContractAddress(text)).map((text) => codeOf(text.trim())));
  return codes.size > 1 ? null : [...codes][0];
}

/** The members of the blocks that say how to pay, and of their items. */
const waysToPayIn = (members: Member[]) =>
  membersOf(
    fieldsNamed(members, WAYS_TO_PAY).flatMap((way) =>
      isList(way) ? way.children.flatMap(({ children }) => children) : way.children,
    ),
  );

function tokenSetting(members: Member[], outer: Setting): Setting {
  const ways = waysToPayIn(members);
  const networksIn = (some: Member[]) =>
    fieldsNamed(some, NETWORK).flatMap((field) =>
      typeof field.value === 'number' ? String(field.value) : textsOf(field).map(shortText),
    );
  const own = networksIn(members);
  const networks = own.length > 0 ? own : networksIn(ways);
  const network = networks.length > 0 ? (networks.find(isKnownNetwork) ?? networks[0]) : outer.network;
  const isFlagged = fieldsNamed(members, /^(is_)?(testnet|test_mode|sandbox)$/).some(({ value }) => value === true);
  const isTest = isFlagged || (networks.length > 0 ? networks.every(isTestNetwork) : outer.isTest);
  const address = textsNamed(members, ADDRESS).find(isContractAddress);
  const atAddress = address && network ? tokenAt(network, address) : undefined;
  const named = [...textsNamed(members, TOKEN), ...textsNamed(ways, TOKEN), ...textsNamed(ways, CURRENCY)];
  const token = atAddress ?? currencyAmong(named);
  // On a network whose tokens we know, a contract that is not among them is not what it is called.
  const isImpostor = address !== undefined && !atAddress && network !== undefined && isKnownNetwork(network);
  const inherited = address ? null : outer.token;
  return {
    network,
    isTest,
    address,
    token: token === undefined ? inherited : token,
    ...(isImpostor && { isUnclear: true }),
  };
}

/** `unit` may hold a currency ("USD"), a unit ("call"), both ("USD/call") or a scale ("cents"). */
function unitSetting(members: Member[]): Setting {
  const parts = fieldsNamed(members, UNIT).map(({ value }) => shortText(String(value)));
  if (parts.length === 0) return {};
  // `per: 1000` and `unit: "tokens"` make one unit, in whichever order they stand.
  const { count = [], noun = [] } = Object.groupBy(new Set(parts), (part) => (/^\d+$/.test(part) ? 'count' : 'noun'));
  const currencies = noun.filter((part) => currencyOfWord(part));
  const rest = [...count, ...noun.filter((part) => !currencyOfWord(part))].join(' ');
  const text = shortText([...currencies, rest].filter(Boolean).join('/'));
  const [first = '', ...others] = text.split(/ ?\/ ?|[ _]per[ _]/);
  const currency = currencyOfWord(first) ?? signOf(first)?.usually;
  if (currency && others.length === 0) return { currency };
  const per = unitOf((currency ? others.join('/') : text).toLowerCase());
  const isTicker = /^[A-Z]{3,6}$/.test(first) && !currency;
  return per && !isTicker && !SCALED.test(asWords(first))
    ? { per, ...(currency && { currency }) }
    : { isUnclear: true };
}

/**
 * A period is the unit of a flat price and joins a price per seat. Beside a price per call, it only says when bills
 * are sent.
 */
function perOf(members: Member[], unit: string | undefined): string | undefined {
  const models = textsNamed(members, MODEL).map((text) => asPhrase(text).replace(/[_-]/g, ' '));
  const [stated] = textsNamed(members, PERIOD).map(asPhrase);
  const period = stated ? unitOf(stated) : models.map(periodOfAdverb).find(Boolean);
  const metered = models.map((model) => /^(?:pay )?per (?!use$|usage$)([a-z]+)$/.exec(model)?.[1]).find(Boolean);
  const each = unit ?? (metered && unitOf(metered));
  if (each) return period && /^(seat|user|member)$/.test(each) ? `${each} per ${period}` : each;
  return models.some((model) => /usage|metered|pay /.test(model)) ? undefined : period;
}

/** The setting inside an object, given the setting around it. */
export function settingOf(fields: Field[], outer: Setting): Setting {
  const members = membersOf(fields);
  const [tokens, unit] = [tokenSetting(members, outer), unitSetting(members)];
  const written = textsNamed(members, CURRENCY);
  const currency = currencyAmong(unit.currency ? [...written, unit.currency] : written);
  const isMultiple = fieldsNamed(members, MULTIPLE).some(({ value }) => value !== 1);
  const isOtherKind = textsNamed(members, MODEL).some((text) => text.length < 30 && OTHER_KIND.test(text));
  const isScaled = fields.some(({ value }) => typeof value === 'string' && ON_SCALE.test(value));
  const isOff = fieldsNamed(members, /^(enabled|active)$/).some(({ value }) => value === false);
  // Stripe writes its codes in lower case and counts cents. A payment `intent` and a count of `decimals` go with
  // atomic units.
  const mayCountSmallest =
    written.some((text) => /^[a-z]{3}$/.test(text)) || fieldsNamed(members, /^intent$|decimals$/).length > 0;
  return {
    ...tokens,
    address: tokens.address ?? outer.address,
    currency: currency === undefined ? outer.currency : currency,
    per: perOf(members, unit.per) ?? outer.per,
    isUnclear: [outer.isUnclear, tokens.isUnclear, unit.isUnclear, isMultiple, isOtherKind, isScaled, isOff].includes(
      true,
    ),
    mayCountSmallest: mayCountSmallest || tokens.address !== undefined || outer.mayCountSmallest,
  };
}
