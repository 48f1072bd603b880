// An Agent SoW standing proposal: a signed offer that anyone may take up.
import type { Claim, Cursor } from '../model/claim.ts';
import { type Parts, textsOf, word } from '../model/draft.ts';
import { KINDS } from '../model/evidence.ts';
import { asText } from '../model/json.ts';
import type { Price } from '../model/sections.ts';
import { paramsOf } from './a2a/extensions.ts';
import { gradeOf, readArtifact } from './artifacts.ts';
import { readHandling } from './data-use.ts';
import type { Dialect } from './dialect.ts';

export const TERMS_EXTENSION = 'https://agentsow.com/extensions/a2a-terms/v1';

export interface TermsLink {
  url?: string;
  digest?: string;
  offering?: Claim<string>;
}

export const termsLinks = (card: Cursor): TermsLink[] =>
  paramsOf(card, TERMS_EXTENSION)
    .flatMap((params) => params.get('proposals').each())
    .map((link) => ({
      url: (link.get('url').text() ?? link.text())?.value,
      digest: asText(link.get('digest').value),
      offering: link.get('offering').text(),
    }));

/** `rate` is this offering's entry in a fixed fee. Without an amount there is no price. */
function readPrice(price: Cursor, rate: Cursor | undefined): Parts<Price> | undefined {
  const [ceiling, schedule] = [price.get('ceiling'), price.get('schedule').items()];
  const amounts = {
    per_task: rate?.get('per_task').number(),
    amount_micro: rate?.get('amount_micro').number(),
    schedule: schedule
      .filter((line) => line.get('per_unit').number() ?? line.get('pass_through').oneOf([true]))
      .map((line) => ({
        ...textsOf(line, 'meter', 'unit'),
        per: line.get('per').number(),
        per_unit: line.get('per_unit').number(),
        pass_through: line.get('pass_through').boolean(),
      })),
  };
  const isFree = price.get('arrangement').value === 'no_charge';
  if (!isFree && !amounts.per_task && !amounts.amount_micro && amounts.schedule.length === 0) return undefined;
  return {
    ...textsOf(price, 'arrangement', 'currency'),
    ...amounts,
    ceiling: { amount: ceiling.get('amount').number(), period: ceiling.get('period').text() },
    cap: { amount: price.get('cap').get('amount').number() },
    reservation: { window_days: price.get('reservation').get('window_days').number() },
    grade: gradeOf(price),
  };
}

/** The offerings that these terms are for. The signed text decides; the card's label counts only where it is silent. */
export function offeringsUnder(root: Cursor): Claim<string>[] {
  const named = [
    ...root.get('scope').get('offerings').items(),
    ...root
      .get('price')
      .get('rates')
      .items()
      .map((rate) => rate.get('offering')),
  ];
  const ids = named.flatMap((id) => id.text() ?? []);
  const fallback = root.source.offering ?? root.get('scope').get('process').get('id').text();
  const distinct = new Map(ids.toReversed().map((id) => [id.value, id]));
  return distinct.size > 0 ? ids.filter((id) => distinct.get(id.value) === id) : fallback ? [fallback] : [];
}

export const terms: Dialect = {
  reads: KINDS.terms,
  claims(root) {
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
      inputs: (inputs.get('items').exists ? inputs.get('items') : inputs).items().map(readArtifact),
      volume: {
        per_hour: volume.get('per_hour').number(),
        per_day: volume.get('per_day').number(),
        grade: gradeOf(volume),
      },
      deliverables: {
        per_task: deliverables.get('per_task').items().map(readArtifact),
        interim: deliverables.get('interim').items().map(readArtifact),
        grade: gradeOf(deliverables),
      },
    };
    const unrated = readPrice(price, rates.get(undefined));
    const ids = offeringsUnder(root);
    const examples = scope.get('examples').get('out_of_scope').texts();
    return {
      sells: {
        offerings: (ids.length > 0 ? ids : [undefined]).map((id) => ({
          id,
          price: rates.has(id?.value) ? readPrice(price, rates.get(id?.value)) : unrated,
          ...clauses,
        })),
      },
      refuses: { out_of_scope: [examples && { examples, kind: word('clause'), grade: gradeOf(scope) }] },
      handling: readHandling(root.get('confidentiality')),
    };
  },
};
