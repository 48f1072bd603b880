// An agent's interfaces, each with its exchanges and the state of each.
import { settled } from '../../document/checked-state.ts';
import { type Claim, Cursor, observed } from '../../document/claim.ts';
import { type Claims, type Parts, reference, textsOf, word } from '../../document/draft.ts';
import {
  type Evidence,
  isObservation,
  isUsed,
  type Observation,
  type Probe,
  type Source,
  usedSources,
} from '../../document/evidence.ts';
import type { Checkable } from '../../document/schema/section-parts.ts';
import type { Interface } from '../../document/schema/sections.ts';
import { capabilitiesOf } from '../a2a/claims.ts';
import type { ReadContext } from '../format.ts';
import { A2A_LIST_ID, declaredInterfaces, INTERFACE } from './links.ts';

function stateOf(probe: Probe | undefined): Parts<Checkable> {
  if (!probe) return { state: word('declared') };
  return settled(probe.state, observed(probe.observation, probe.observation.at));
}

/** The definitions that a source's links led to, by what it declared. */
function definitionsFor(declaredIn: Source, { links }: Evidence): Map<string | undefined, Cursor> {
  const own = links.filter(({ kind, from }) => kind === INTERFACE && from === declaredIn);
  return new Map(
    own.flatMap(({ link, found }) =>
      found && !isObservation(found) && isUsed(found) ? [[link.about?.[0]?.value, Cursor.over(found)] as const] : [],
    ),
  );
}

export function readDefinition(
  definition: Cursor,
  declaredIn: Source | Observation,
  probes: Probe[],
  isOffered: (exchange: Cursor) => boolean = () => true,
): Parts<Interface> {
  const exchanges = definition
    .get('exchanges')
    .items()
    .filter((exchange) => exchange.get('id').text() && isOffered(exchange))
    .map((exchange) => ({
      ...textsOf(exchange, 'id', 'asks'),
      answer_carries: exchange.get('answer_carries').texts(),
      ...stateOf(probes.find((probe) => probe.exchange === exchange.get('id').value)),
    }));
  return { ...textsOf(definition, 'version', 'definition'), declared_in: reference(declaredIn), exchanges };
}

export function readA2aInterface(card: Cursor, { evidence }: ReadContext): Claims {
  const source = usedSources(evidence, INTERFACE).find(({ id }) => id === A2A_LIST_ID);
  if (!source) return {};
  const list = Cursor.over(source);
  // Our list marks the operations that only some cards declare.
  const capabilities = new Map<unknown, Claim<boolean> | undefined>(Object.entries(capabilitiesOf(card)));
  const isOffered = (exchange: Cursor) =>
    !exchange.get('only_with').exists || capabilities.get(exchange.get('only_with').value)?.value === true;
  const probes = evidence.probes.filter((probe) => probe.interface === 'a2a');
  return {
    asked: {
      interfaces: [{ name: list.get('interface').text(), ...readDefinition(list, card.source, probes, isOffered) }],
    },
  };
}

export function readDeclaredInterfaces(descriptor: Cursor, { evidence }: ReadContext): Claims {
  const definitions = definitionsFor(descriptor.source, evidence);
  const interfaces = declaredInterfaces(descriptor).map((declared): Parts<Interface> => {
    const definition = definitions.get(declared.value);
    if (!definition) return { name: declared, declared_in: reference(descriptor.source) };
    const name = (/^https?:/i.test(declared.value) ? definition.get('interface').text() : undefined) ?? declared;
    // A stranger's definition that calls itself "a2a" or "mcp" does not get the result of a probe of that protocol.
    const probes = evidence.probes.filter(
      (probe) => probe.interface === name.value && name.value.startsWith('interface-'),
    );
    return { name, ...readDefinition(definition, descriptor.source, probes) };
  });
  return { asked: { interfaces } };
}
