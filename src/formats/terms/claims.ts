// What a standing proposal claims: for the offerings that it covers, and for an engagement as a whole.
import type { Cursor } from '../../document/claim.ts';
import { type Claims, reference, textsOf, word } from '../../document/draft.ts';
import { GRADES } from '../../document/schema/section-parts.ts';
import { readHandling } from '../data-use/handling.ts';
import type { ReadContext } from '../format.ts';
import { ownerTiedBy } from './binding-warnings.ts';
import { gradeOf, proseList, readClause } from './clause.ts';
import { readEngagement } from './engagement.ts';
import { readPriceClause } from './price.ts';
import { offeringsUnder } from './scope.ts';
import { readWork } from './work.ts';

const EXAMPLES = { name: 'list of examples', cite: '§5.2', shape: proseList };

export function readTerms(root: Cursor, context: ReadContext): Claims {
  const { evidence, unread } = context;
  const [scope, price] = [root.get('scope'), root.get('price')];
  const offerings = offeringsUnder(root, context);
  const ids = offerings.map(({ value }) => value);
  const process = textsOf(scope.get('process'), 'id', 'version');
  const processId = process.id?.value ?? '';
  const prices = readPriceClause(price, ids.length > 0 ? ids : [processId], context);
  const { inputs, ...work } = readWork(root, ids, unread);
  if (ids.length === 0 && !process.id && price.exists) {
    const why = 'Its scope names no offering, so its price is for none of them (Agent SoW §5.2).';
    unread({ at: [scope.get('offerings')], why, section: 'sells', affects: ['sells.offerings.price'] });
  }

  const examples = scope.get('examples');
  const grade = scope.get('grade').oneOf(GRADES);
  const refused = readClause(
    examples.get('out_of_scope'),
    { ...EXAMPLES, name: 'list of what is out of scope', section: 'refuses', affects: ['refuses'] },
    unread,
  );
  const tie = ownerTiedBy(root.source, evidence);
  const proposal = {
    record: reference(root.source),
    offerings,
    process,
    in_scope: readClause(examples.get('in_scope'), { ...EXAMPLES, section: 'terms' }, unread),
    ...textsOf(root.get('parties').get('provider'), 'owner', 'handle', 'organization'),
    owner_tied_by: tie && reference(tie),
    ...(ids.length === 0 && { price: prices.get(processId), inputs_by_terms: inputs, ...work }),
    ...readEngagement(root, unread),
  };
  const hasRefusals = refused && examples.get('out_of_scope').items().length > 0;
  return {
    sells: { offerings: offerings.map((id) => ({ id, price: prices.get(id.value), inputs, ...work })) },
    refuses: { out_of_scope: hasRefusals ? [{ examples: refused, kind: word('clause'), grade }] : [] },
    handling: readHandling(root.get('confidentiality'), unread, (clause, rule) => gradeOf(clause, rule, unread)),
    terms: { proposals: [proposal] },
  };
}
