import { reference, word } from '../../document/draft.ts';
import { offeringIdsIn, type SectionRules } from '../../document/section-rules.ts';

/** In a Descriptor or terms, `role-` and a trade. On a card that may be plain English, as in `role-finder`. */
const ROLE_NAME = /^role-[a-z][a-z-]*$/;
const KNOWN_ROLES = new Set(['role-bookkeeper']);

export const role: SectionRules<'role'> = {
  merge([declared], { readings }) {
    if (declared) return declared.parts;
    // §9.4: offering a role's standard name declares the role.
    const name = readings
      .flatMap(offeringIdsIn)
      .find(({ value, source }) => (source.id === 'card' ? KNOWN_ROLES.has(value) : ROLE_NAME.test(value)));
    return name ? { name, declared_in: reference(name.source), state: word('declared') } : {};
  },
};
