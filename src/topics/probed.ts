// Which exchanges a document's probes asked, and what came of each.
import { OBSERVATION } from '../document/evidence.ts';
import type { AgentDoc, SourceEntry } from '../document/schema/agentdoc.ts';
import type { Exchange } from '../document/schema/section-parts.ts';

const witnessOf = ({ confirmed_by, failed_by, observed_by }: Exchange) => confirmed_by ?? failed_by ?? observed_by;

/** Each exchange that was asked. `isElsewhere` marks a server that is not the agent's endpoint, and cannot speak for it. */
export function askedOf({ sections: { asked, access }, sources }: AgentDoc) {
  const observations = new Map(sources.filter(({ kind }) => kind === OBSERVATION).map((source) => [source.id, source]));
  const interfaces = asked?.interfaces ?? [];
  const hasA2a = interfaces.some(({ name }) => name === 'a2a');
  return interfaces.flatMap(({ name, address, exchanges = [] }, outer) =>
    exchanges.flatMap((exchange, inner) => {
      const observation = observations.get(witnessOf(exchange) ?? '');
      const isElsewhere = hasA2a && address !== undefined && address !== access?.address;
      const at = `/sections/asked/interfaces/${outer}/exchanges/${inner}`;
      return observation ? [{ name, address, isElsewhere, exchange, observation, at }] : [];
    }),
  );
}

/** Whether the agent's own endpoint asked a probe for this. */
export const endpointDemands = (doc: AgentDoc, what: SourceEntry['demanded']): boolean =>
  askedOf(doc).some(({ isElsewhere, observation }) => !isElsewhere && observation.demanded === what);
