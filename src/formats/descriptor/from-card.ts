// A first Descriptor, holding only what a card already says.
import { cursorOver, isClaim } from '../../document/claim.ts';
import { itemsOf } from '../../document/draft.ts';
import type { Json, JsonObject } from '../../json/values.ts';
import { readCard } from '../a2a/claims.ts';

const modesOf = (modes: unknown) => (isClaim(modes) ? (modes.value as string[]) : undefined);

/** `todo` names what a Descriptor requires and no card can say. */
export function draftDescriptor(file: Json, root: string): { descriptor: JsonObject; todo: string[] } {
  const { identity, sells } = readCard(cursorOver(file, root), { knownExtensions: [], remark: () => undefined });
  const offerings = itemsOf(sells?.offerings).map((skill) => ({
    id: (skill.id ?? skill.name)?.value,
    name: (skill.name ?? skill.id)?.value,
    does: skill.does?.value,
    inputs: modesOf(skill.input_modes ?? sells?.input_modes)?.map((kind) => ({ name: kind, kind })),
    outputs: modesOf(skill.output_modes ?? sells?.output_modes)?.map((kind) => ({ name: kind, kind })),
  }));
  const descriptor = {
    format: 'agent-descriptor-v1',
    name: identity?.name?.value,
    agent_version: identity?.version?.value,
    does: identity?.description?.value,
    // An empty list would say that the agent takes no work.
    offerings: offerings.length > 0 ? offerings : undefined,
  };
  const unsaid = (['agent_version', 'does', 'offerings'] as const).filter((member) => descriptor[member] === undefined);
  const perOffering =
    offerings.length > 0
      ? ['each input: a name, and whether it is "required"', 'each output: a name, and "when" it is delivered']
      : [];
  return { descriptor, todo: [...unsaid, 'acts_for: person, organization or anyone', ...perOffering] };
}
