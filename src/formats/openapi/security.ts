// What an OpenAPI file states of credentials. A scheme that is only defined is not required, and an operation that
// needs none, such as a health check, says nothing of the others.
import type { Cursor } from '../../document/claim.ts';
import { asList, asText } from '../../json/values.ts';
import { auth } from '../../topics/auth.ts';
import { requiredSchemes, requirementsOf, type Schemes } from '../a2a/schemes.ts';
import type { ReadContext } from '../format.ts';
import { operationsOf } from './operations.ts';

/** x402 sends a payment in a header, which OpenAPI can only describe as an API key. */
const PAYMENT_HEADER = /^(?:x-)?(?:payment|402)/i;
const MOST_REMARKS = 3;
/** No real API has more ways in. */
const MOST_REQUIREMENTS = 50;

const isPayment = (definition: Cursor) => PAYMENT_HEADER.test(asText(definition.get('name').value) ?? '');
const requirementCount = (owner: Cursor) => asList(owner.get('security').value).length;
const requires = (owner: Cursor) => requirementCount(owner) > 0;

/** The file, or else an operation, whose `security` holds for the API as a whole. */
function ownerOfSecurity(root: Cursor): Cursor | undefined {
  const operations = operationsOf(root);
  const [guarded, inheriting] = [operations.filter(requires), operations.filter((one) => !one.get('security').exists)];
  if (requires(root) && (inheriting.length > 0 || operations.length === 0)) return root;
  if (guarded.length === 0) {
    if (root.get('security').none()) return root;
    return inheriting.length === 0 ? operations[0] : undefined;
  }
  const namesIn = (one: Cursor) => JSON.stringify(requirementsOf(one).map(({ needs }) => needs.map(({ key }) => key)));
  const isUniform = new Set(guarded.map(namesIn)).size === 1;
  return isUniform && guarded.length * 2 >= operations.length ? guarded[0] : undefined;
}

export function readSecurity(root: Cursor, { remark }: Pick<ReadContext, 'remark'>): Schemes['schemes'] {
  const current = root.get('components').get('securitySchemes');
  const table = current.exists ? current : root.get('securityDefinitions');
  const payments = new Set(table.members().flatMap((one) => (isPayment(one) ? one.key : [])));
  const owner = ownerOfSecurity(root);
  const none = owner?.get('security').none();
  if (none) return none;
  const requirements = (owner && requirementCount(owner) <= MOST_REQUIREMENTS ? requirementsOf(owner) : [])
    .filter(({ needs }) => needs.length === 0 || needs.some(({ key }) => !payments.has(key)))
    .map(({ requirement, needs }) => ({ requirement, needs: needs.filter(({ key }) => !payments.has(key)) }));
  if (requirements.length > 0) return requiredSchemes(requirements, table).schemes;

  for (const definition of table.members().slice(0, MOST_REMARKS)) {
    const said = definition.get('description', 'scheme', 'type').text();
    if (said && !isPayment(definition)) remark(auth, said, `Security scheme ${definition.key}`);
  }
  return undefined;
}
