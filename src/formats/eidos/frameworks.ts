import { excerpt } from '../../document/merge.ts';
import { AXES, type Sections } from '../../document/schema/sections.ts';
import type { SectionRules } from '../../document/section-rules.ts';

/**
 * `frameworks` should list exactly the named vocabularies that the slot and the axes use, once each.
 * A vocabulary with no name is unregistered, and needs no entry.
 */
function frameworkBreaches({ slot, disposition = {}, frameworks = [] }: Sections['eidos']): string[] {
  const uses = [slot, ...AXES.map((axis) => disposition[axis])].flatMap((axis) => (axis?.vocabulary_uri ? [axis] : []));
  const listed = Map.groupBy(frameworks, ({ uri }) => uri ?? '');
  const breaches = new Set<string>();
  for (const [uri, entries] of listed) {
    const [{ name } = {}] = entries;
    const users = uses.filter((use) => use.vocabulary_uri === uri);
    if (entries.length > 1) breaches.add(`${excerpt(uri)} is listed ${entries.length} times.`);
    if (users.length === 0) breaches.add(`${excerpt(uri)} is listed, and neither the slot nor any axis uses it.`);
    if (!name) breaches.add(`${excerpt(uri)} is listed without a name.`);
    for (const { vocabulary_name: inline } of users.filter((use) => name && use.vocabulary_name !== name)) {
      breaches.add(
        `${excerpt(uri)} is listed as ${excerpt(name ?? '')}, and is ${inline ? `called ${excerpt(inline)}` : 'unnamed'} where it is used.`,
      );
    }
  }
  for (const { vocabulary_uri: uri = '', vocabulary_name: name } of uses) {
    if (name && !listed.has(uri))
      breaches.add(`${excerpt(uri)} is used and named ${excerpt(name)}, and is not listed.`);
  }
  return [...breaches];
}

export const eidosRules: SectionRules<'eidos'> = {
  notes: (section) =>
    frameworkBreaches(section).map((breach) => ({
      code: 'frameworks-breach',
      text: `The card breaks eidos's frameworks invariant: ${breach}`,
    })),
};
