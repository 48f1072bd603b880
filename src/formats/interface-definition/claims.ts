import { settled } from '../../document/checked-state.ts';
import { Cursor, observed } from '../../document/claim.ts';
import { type Parts, reference, textsOf, word } from '../../document/draft.ts';
import type { DeclaredInterface, Probe } from '../../document/evidence.ts';
import type { Checkable } from '../../document/schema/section-parts.ts';
import type { Section } from '../../document/section-rules.ts';
import { capabilitiesOf } from '../a2a/claims.ts';

function stateOf(probe: Probe | undefined): Parts<Checkable> {
  if (!probe) return { state: word('declared') };
  return settled(probe.state, observed(probe.observation, probe.observation.at));
}

function readInterface({ declaredIn, declaredAs, isA2a, definition }: DeclaredInterface, probes: Probe[]) {
  const declared_in = reference(declaredIn);
  if (!definition) return { name: declaredAs, declared_in };
  const root = Cursor.over(definition);
  const name = (isA2a || /^https?:/i.test(declaredAs.value) ? root.get('interface').text() : undefined) ?? declaredAs;
  // Our list of A2A's operations marks those that only some cards declare.
  const capabilities = isA2a ? Object.entries(capabilitiesOf(Cursor.over(declaredIn))) : [];
  const isOffered = ({ value }: Cursor) =>
    !isA2a || !value || capabilities.some(([key, flag]) => key === value && flag?.value);
  const exchanges = root
    .get('exchanges')
    .items()
    .filter((exchange) => exchange.get('id').text() && isOffered(exchange.get('only_with')))
    .map((exchange) => ({
      ...textsOf(exchange, 'id', 'asks'),
      answer_carries: exchange.get('answer_carries').texts(),
      ...stateOf(
        probes.find(
          (probe) =>
            probe.interface === name.value &&
            (probe.interface === 'a2a') === Boolean(isA2a) &&
            probe.exchange === exchange.get('id').value,
        ),
      ),
    }));
  return { name, ...textsOf(root, 'version', 'definition'), declared_in, exchanges };
}

export const asked: Section<'asked'> = {
  merge: (_readings, { evidence }) => ({
    interfaces: evidence.interfaces.map((one) => readInterface(one, evidence.probes)),
  }),
  silences: ({ interfaces = [] }) => interfaces.flatMap(({ name, exchanges }) => (name && !exchanges ? [name] : [])),
};
