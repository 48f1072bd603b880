// The members that eidos adds to a card. Its capabilities are read as skills by the A2A format.
import type { Cursor } from '../../document/claim.ts';
import { type Claims, type Parts, quoteRest, textsOf } from '../../document/draft.ts';
import type { Axis } from '../../document/schema/section-parts.ts';
import { AXES } from '../../document/schema/sections.ts';
import { isObject } from '../../json/values.ts';

/** `goals` and `frameworks` are common words, so something particular to eidos has to be there too. */
const isEidos = (card: Cursor) =>
  card.get('slot').get('value').exists ||
  card.get('disposition').get('canDelegate', ...AXES).exists ||
  card.get('dispositionProfile').exists ||
  card
    .get('frameworks')
    .items()
    .some((framework) => framework.get('uri').exists) ||
  (typeof card.get('agentId').value === 'string' && Array.isArray(card.get('capabilities').value));

/** The card carries only the outcome of eidos's vocabulary fallbacks, so an absent vocabulary stays absent. */
const readAxis = (axis: Cursor): Parts<Axis> => ({
  value: axis.get('value').text() ?? axis.text(),
  label: axis.get('label').text(),
  values: axis
    .get('values')
    .items()
    .map((one) => ({ ...textsOf(one, 'term', 'label'), weight: one.get('weight').number() })),
  vocabulary_uri: axis.get('vocabularyUri').text(),
  vocabulary_name: axis.get('vocabularyName').text(),
});

export function readEidos(card: Cursor): Claims {
  if (!isEidos(card)) return {};
  const [disposition, profile, archetype] = [
    card.get('disposition'),
    card.get('dispositionProfile'),
    card.get('archetype'),
  ];
  const objectsOf = (name: string) =>
    card
      .get(name)
      .items()
      .filter(({ value }) => isObject(value));
  return {
    identity: { agent_id: card.get('agentId').text() },
    eidos: {
      slot: readAxis(card.get('slot')),
      disposition: {
        ...Object.fromEntries(AXES.map((axis) => [axis, readAxis(disposition.get(axis))])),
        canDelegate: disposition.get('canDelegate').boolean(),
      },
      profile: {
        vocabulary_uri: profile.get('vocabulary').text(),
        functions: profile
          .get('functions')
          .items()
          .map((one) => {
            const read = { ...textsOf(one, 'term', 'role'), weight: one.get('weight').number() };
            return { ...read, details: quoteRest(one, read) };
          }),
        derived_mbti_type: profile.get('derivedMbtiType').text(),
      },
      archetype: {
        ...textsOf(archetype, 'value', 'label', 'description'),
        adjectives: archetype.get('adjectives').texts(),
      },
      frameworks: objectsOf('frameworks').map((one) => textsOf(one, 'uri', 'name', 'description')),
      goals: objectsOf('goals').map((one) => textsOf(one, 'name', 'description', 'priority')),
      constraints: objectsOf('constraints').map((one) => textsOf(one, 'name', 'description', 'severity')),
    },
  };
}
