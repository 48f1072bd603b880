import type { Cursor } from '../../document/claim.ts';
import type { Parts } from '../../document/draft.ts';
import type { Offering } from '../../document/schema/section-parts.ts';
import { isObject } from '../../json/values.ts';

/** Features of A2A or MCP, which some cards list where others list their work. */
const PROTOCOL_FLAG =
  /^(streaming|push[-_]?notifications|state[-_]?transition[-_]?history|extended[-_]?agent[-_]?card|tools|prompts|resources|sampling)$/i;
const WORK = ['tools', 'services', 'offerings', 'actions', 'functions', 'primaryJobs', 'primaryTools', 'commands'];
/** A map under one of these names has a piece of work for each key, even where it gives only a sentence. */
const ALWAYS_WORK = /^(skills|tools|actions|commands)$/;

const isDescribed = (skill: Cursor) => skill.get('description').exists;
/** Some cards list their addresses under `services`. */
const isAddress = (item: Cursor) => item.get('endpoint', 'url').exists && !isDescribed(item);

/** The card's skills, or where it has none, what it lists in their place. */
export function skillsOf(card: Cursor): Cursor[] {
  const skills = card.get('skills');
  const isMap = isObject(skills.value) && !skills.get('id', 'name').label();
  const listed = isMap ? skills.members() : skills.each();
  if (listed.length > 0) return listed;
  const places = [
    ...['agent', 'capabilities'].map((holder) => card.get(holder).get('skills')),
    ...['capabilities', ...WORK].map((alias) => card.get(alias)),
    card.get('agent').get('capabilities'),
    ...WORK.map((alias) => card.get('capabilities').get(alias)),
  ];
  return places.map(workIn).find((found) => found.length > 0) ?? [];
}

function workIn(list: Cursor): Cursor[] {
  return [
    ...list.items().filter((item) => !isAddress(item) && !PROTOCOL_FLAG.test(item.text()?.value ?? '')),
    ...list.members().filter((member) => isDescribed(member) || (ALWAYS_WORK.test(list.key) && member.text())),
  ];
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
