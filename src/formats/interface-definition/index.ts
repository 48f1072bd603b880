// The definition of an interface: the exchanges that an agent which declares it can be asked.
import { CARD, type Source } from '../../document/evidence.ts';
import { asObject, asText, objectsIn } from '../../json/values.ts';
import { DESCRIPTOR } from '../descriptor/binding-warnings.ts';
import type { Format } from '../format.ts';
import { readA2aInterface, readDeclaredInterfaces } from './claims.ts';
import { a2aLinks, declaredLinks, INTERFACE } from './links.ts';

const listsExchanges = ({ value }: Source) => objectsIn(asObject(value).exchanges).some(({ id }) => asText(id));

export const interfaceDefinition: Format = {
  source: {
    kind: INTERFACE,
    name: 'Interface definition',
    proves: 'It describes the exchanges, not this agent.',
    couldFill: ['asked'],
    whyUnreadable: (source) => (listsExchanges(source) ? undefined : 'It lists no exchanges.'),
  },
  links: { [CARD]: a2aLinks, [DESCRIPTOR]: declaredLinks },
  claims: { [DESCRIPTOR]: readDeclaredInterfaces, [CARD]: readA2aInterface },
};
