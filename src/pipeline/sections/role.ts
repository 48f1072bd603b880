import { reference, word } from '../../document/draft.ts';
import { KINDS } from '../../document/evidence.ts';
import type { Section } from '../../document/section-rules.ts';

/** In a Descriptor or terms, `role-` and a trade. On a card that may be plain English, as in `role-finder`. */
const ROLE_NAME = /^role-[a-z][a-z-]*$/;
const KNOWN_ROLES = new Set(['role-bookkeeper']);

export const role: Section<'role'> = {
  merge([declared], { offeringIds }) {
    if (declared) return declared.parts;
    // §9.4: offering a role's standard name declares the role.
    const offered = offeringIds().find(({ id, source }) =>
      source.entry.kind === KINDS.card ? KNOWN_ROLES.has(id.value) : ROLE_NAME.test(id.value),
    );
    return offered ? { name: offered.id, declared_in: reference(offered.source), state: word('declared') } : {};
  },
};
