// What a standing proposal claims for the offerings that it covers.
import { type Claim, type Cursor, firstOfEach } from '../../document/claim.ts';
import { type Claims, isStated, type Parts, quoteRest, textsOf, word } from '../../document/draft.ts';
import type { Price } from '../../document/schema/section-parts.ts';
import { readHandling } from '../data-use/handling.ts';
import { gradeOf, readArtifacts } from '../descriptor/artifacts.ts';

const ARRANGEMENTS = ['fixed_fee', 'time_and_materials', 'no_charge'];
const PRICE_MEMBERS = ['arrangement', 'currency', 'rates', 'schedule', 'ceiling', 'cap', 'reservation', 'grade'];

const readSchedule = (price: Cursor) =>
  price
    .get('schedule')
    .items()
    .filter((line) => line.get('per_unit').number() ?? line.get('pass_through').oneOf([true]))
    .map((line) => ({
      ...textsOf(line, 'meter', 'unit'),
      per: line.get('per').number(),
      per_unit: line.get('per_unit').number(),
      pass_through: line.get('pass_through').boolean(),
    }));

/** Reads the clause once, and gives the price for an offering's entry in `rates`, if it has one. */
function priceReader(price: Cursor): (rate: Cursor | undefined) => Parts<Price> | undefined {
  const arrangement = price.get('arrangement').oneOf(ARRANGEMENTS)?.value;
  const ceiling = price.get('ceiling');
  const schedule = readSchedule(price);
  const limits = {
    ceiling: { amount: ceiling.get('amount').number(), period: ceiling.get('period').text() },
    cap: { amount: price.get('cap').get('amount').number() },
    reservation: { window_days: price.get('reservation').get('window_days').number() },
    grade: gradeOf(price),
  };
  // A minimum or a surcharge changes the price, so whatever else the clause says is quoted.
  const rest = quoteRest(price, {}, PRICE_MEMBERS);
  return (rate) => {
    const amounts = {
      per_task: rate?.get('per_task').number(),
      amount_micro: rate?.get('amount_micro').number(),
      schedule,
    };
    const ofRate = rate ? quoteRest(rate, amounts, ['offering']) : [];
    const own_words = ofRate.length > 0 ? [...rest, ...ofRate] : rest;
    // An arrangement that we know needs a sound amount. One that we do not know is left in its own words.
    const isPriced = arrangement === 'no_charge' || isStated(amounts) || (!arrangement && own_words.length > 0);
    return isPriced ? { ...textsOf(price, 'arrangement', 'currency'), ...amounts, ...limits, own_words } : undefined;
  };
}

/** The offerings that these terms are for. The signed text decides; the card's label counts only where it is silent. */
function offeringsUnder(root: Cursor): Claim<string>[] {
  const named = [
    ...root.get('scope').get('offerings').items(),
    ...root
      .get('price')
      .get('rates')
      .items()
      .map((rate) => rate.get('offering')),
  ];
  const ids = named.flatMap((id) => id.text() ?? []);
  const labels = root.source.via?.link.about ?? [];
  const process = root.get('scope').get('process').get('id').text();
  const chosen = [ids, labels, process ? [process] : []].find((list) => list.length > 0) ?? [];
  return firstOfEach(chosen);
}

export function readTerms(root: Cursor): Claims {
  const [price, volume, deliverables, scope] = [
    root.get('price'),
    root.get('volume'),
    root.get('deliverables'),
    root.get('scope'),
  ];
  const inputs = root.get('inputs');
  const rates = new Map(
    price
      .get('rates')
      .items()
      .map((rate) => [rate.get('offering').value, rate]),
  );
  const clauses = {
    inputs: readArtifacts(inputs.get('items').exists ? inputs.get('items') : inputs),
    volume: {
      per_hour: volume.get('per_hour').number(),
      per_day: volume.get('per_day').number(),
      grade: gradeOf(volume),
    },
    deliverables: {
      per_task: readArtifacts(deliverables.get('per_task')),
      interim: readArtifacts(deliverables.get('interim')),
      grade: gradeOf(deliverables),
    },
  };
  const priceOf = priceReader(price);
  const unrated = priceOf(rates.get(undefined));
  const ids = offeringsUnder(root);
  const examples = scope.get('examples').get('out_of_scope').texts();
  return {
    sells: {
      offerings: (ids.length > 0 ? ids : [undefined]).map((id) => ({
        id,
        price: rates.has(id?.value) ? priceOf(rates.get(id?.value)) : unrated,
        ...clauses,
      })),
    },
    refuses: { out_of_scope: [examples && { examples, kind: word('clause'), grade: gradeOf(scope) }] },
    handling: readHandling(root.get('confidentiality')),
  };
}
