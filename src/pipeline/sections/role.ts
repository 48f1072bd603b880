import { reference, word } from '../../document/draft.ts';
import { STANDARD_ROLES } from '../../document/roles.ts';
import { offeringIdsIn, type SectionRules } from '../../document/section-rules.ts';

export const role: SectionRules<'role'> = {
  merge([declared], { readings }) {
    if (declared) return declared.parts;
    // §9.4: offering a role's standard name declares the role.
    const name = readings.flatMap(offeringIdsIn).find(({ value }) => STANDARD_ROLES.includes(value));
    return name ? { name, declared_in: reference(name.source), state: word('declared') } : {};
  },
};
