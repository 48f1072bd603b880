import { missingOpenMembers } from '../document/offerings.ts';
import { valueAt } from '../json/pointer.ts';
import { asList, asObject, asText, type JsonObject } from '../json/values.ts';
import { type Check, type Fault, has } from './finding.ts';

const offeringsOf = (doc: JsonObject) =>
  asList(valueAt(doc, '/sections/sells/offerings')).map(
    (offering, index) => [`/sections/sells/offerings/${index}`, asObject(offering)] as const,
  );

export const sellsScope: Check = (doc) =>
  offeringsOf(doc)
    .filter(([, { scope }]) => !asText(scope))
    .map(([pointer]) => [pointer, 'This offering does not carry its scope.']);

export const openOfferingMembers: Check = (doc) =>
  offeringsOf(doc).flatMap(([pointer, offering]) =>
    missingOpenMembers(offering).map((what): Fault => [pointer, `This open offering lacks ${what}.`]),
  );

const ABILITY_KEYS = ['can_do', 'capabilities', 'does', 'examples', 'focus', 'role', 'skills'];

export const openEndedNoClaim: Check = (doc) =>
  offeringsOf(doc)
    .filter(([, { scope }]) => scope === 'open-ended')
    .flatMap(([pointer, offering]) =>
      ABILITY_KEYS.filter((key) => has(offering, key)).map((key): Fault => [
        `${pointer}/${key}`,
        'An open-ended offering may not say what it can do.',
      ]),
    );
