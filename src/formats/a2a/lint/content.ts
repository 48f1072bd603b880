// Faults in a card's skills and media types.
import { error, quoted, type Rule, warning } from '../../lint-finding.ts';

export const skillIds: Rule = ({ card }) => {
  const ids = card
    .get('skills')
    .items()
    .flatMap((skill) => skill.get('id').label() ?? []);
  return [...Map.groupBy(ids, ({ value }) => value).values()]
    .flatMap((same) => same.slice(1))
    .map(({ pointer = '', value }) =>
      error(
        'duplicate-skill-id',
        pointer,
        `An earlier skill is also called ${quoted(value)}.`,
        'Give each skill an id of its own.',
      ),
    );
};

/** RFC 6838 §4.2, with parameters and wildcards. */
const MEDIA_TYPE = /^(\*|[a-z\d][\w!#$&^.+-]*)\/(\*|[a-z\d][\w!#$&^.+-]*)(\s*;.*)?$/i;

export const mediaTypes: Rule = ({ card }) =>
  [
    card.get('defaultInputModes'),
    card.get('defaultOutputModes'),
    ...card
      .get('skills')
      .items()
      .flatMap((skill) => [skill.get('inputModes'), skill.get('outputModes')]),
  ]
    .flatMap((modes) => modes.items().flatMap((mode) => mode.text() ?? []))
    .filter(({ value }) => !MEDIA_TYPE.test(value))
    .map(({ pointer = '', value }) =>
      warning(
        'bad-media-type',
        pointer,
        `${quoted(value)} is not a media type.`,
        'Use one such as text/plain or application/json.',
      ),
    );
