import type { Cursor } from '../../model/claim.ts';
import type { Parts } from '../../model/draft.ts';
import { isObject } from '../../model/json.ts';
import type { Offering } from '../../model/sections.ts';

const PROTOCOL_FLAG = /^(streaming|push_?notifications|state_?transition_?history)$/i;

const isDescribed = (skill: Cursor) => skill.get('description').exists;
/** Some cards list their addresses under `services`. */
const isAddress = (item: Cursor) => item.get('endpoint', 'url').exists && !isDescribed(item);

/** The card's skills, or where it has none, what it lists in their place. */
export function skillsOf(card: Cursor): Cursor[] {
  const skills = card.get('skills');
  const isMap = isObject(skills.value) && !skills.get('id', 'name').label();
  const listed = isMap ? skills.members() : skills.each();
  if (listed.length > 0) return listed;
  for (const alias of ['capabilities', 'tools', 'services', 'offerings', 'actions']) {
    const list = card.get(alias);
    const items = list.items().filter((item) => !isAddress(item) && !PROTOCOL_FLAG.test(item.text()?.value ?? ''));
    const found = [...items, ...list.members().filter(isDescribed)];
    if (found.length > 0) return found;
  }
  return [];
}

export function readSkill(skill: Cursor): Parts<Offering> {
  const key = /^\d+$|^skills$/.test(skill.key) || !skill.exists ? undefined : skill.name();
  if (!isObject(skill.value)) return key ? { id: key, does: skill.text() } : { name: skill.text() };
  const name = skill.get('name', 'title', 'displayName').label();
  return {
    id: skill.get('id').label() ?? key ?? name,
    name,
    does: skill.get('description', 'summary').text(),
    tags: skill.get('tags').texts(),
    examples: skill.get('examples').texts(),
    input_modes: skill.get('inputModes', 'inputTypes').texts(),
    output_modes: skill.get('outputModes', 'outputTypes').texts(),
  };
}
