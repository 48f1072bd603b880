// eidos: an agent's place in a team, its disposition, and the frameworks whose words describe those.
import { CARD } from '../../document/evidence.ts';
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import type { Axis } from '../../document/schema/section-parts.ts';
import { AXES } from '../../document/schema/sections.ts';
import type { Format } from '../format.ts';
import { readEidos } from './claims.ts';
import { eidosRules } from './frameworks.ts';
import { eidosLayout } from './layout.ts';

const valuesOf = (axis: Axis | undefined) => [
  axis?.value,
  ...(axis?.values ?? []).filter(({ weight }) => weight !== 0).map(({ term }) => term),
];

function searchValues({ sections }: AgentDoc) {
  const { slot, disposition, frameworks = [] } = sections.eidos ?? {};
  return {
    q: [...valuesOf(slot), slot?.label, slot?.vocabulary_name, ...frameworks.map(({ name }) => name)],
    framework: frameworks.flatMap(({ uri, name }) => [uri, name, uri?.split(':').at(-1)]),
    slot: [...valuesOf(slot), slot?.label],
    disposition: AXES.flatMap((axis) =>
      valuesOf(disposition?.[axis]).flatMap((value) => (value ? [value, `${axis}:${value}`] : [])),
    ),
  };
}

export const eidos: Format = {
  claims: { [CARD]: readEidos },
  sections: { eidos: eidosRules },
  layouts: { eidos: eidosLayout },
  searchValues,
};
