import { reference, word } from '../../model/draft.ts';
import type { Section } from '../section.ts';

/** Standard role names are `role-` and a trade. These few are ordinary English instead. */
const ROLE_NAME = /^role-(?!play|based|manage|assign|match|map|check)[a-z][a-z-]*$/;

export const role: Section<'role'> = {
  merge([declared], { offeringIds }) {
    if (declared) return declared.parts;
    // §9.4: offering a role's standard name declares the role.
    const offered = offeringIds().find(({ id }) => ROLE_NAME.test(id.value));
    return offered ? { name: offered.id, declared_in: reference(offered.source), state: word('declared') } : {};
  },
};
