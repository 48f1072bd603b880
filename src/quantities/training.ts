// Whether callers' data trains models.
import type { Field } from './fields.ts';
import { hasWords, isOneOf } from './names.ts';
import { asPhrase, type FieldReading, type Outcome, readingOf } from './reading.ts';
import { type NamedScalar, scalarsOf, standsUnder } from './scalars.ts';

export interface Training {
  trains: boolean;
  at: string;
}

const DATA = '(your_|user_|customer_|client_|caller_)?(data|inputs?|content|prompts|conversations|requests)';
const TRAINING = '(model_|ai_|llm_)?training';
const SAYS_IT_TRAINS = isOneOf(
  `(${DATA}_)?(is_)?used?_(for|in)_${TRAINING}`,
  `uses?_${DATA}_for_${TRAINING}`,
  `(trains?(_models)?|${TRAINING})_on_${DATA}`,
);
const SAYS_IT_DOES_NOT = isOneOf(
  `no_${TRAINING}(_on_${DATA})?`,
  `(${DATA}_)?(is_)?(not|never)_used_(for|in)_${TRAINING}`,
  `(never_trains?|does_not_train)_on_${DATA}`,
);
/** A bare `training` says what becomes of data only inside a block on data. Elsewhere it may be a skill. */
const BARE = isOneOf(`(${DATA}_)?${TRAINING}(_use)?`);
const ON_DATA = hasWords('privacy|data|confidentiality|gdpr');
/** An answer that holds only for some callers, or once they ask, is not the answer. */
const CONDITIONAL = hasWords('opt_?(out|in)|consent|options?|tiers?|plans?|free|paid|pro|enterprise|third_part(y|ies)');

function answerOf({ value }: NamedScalar): boolean | undefined {
  if (typeof value === 'boolean') return value;
  if (/^(?:yes|true)$/.test(asPhrase(value))) return true;
  return /^(?:no|false|never|none)$/.test(asPhrase(value)) ? false : undefined;
}

function trainsOf(scalar: NamedScalar): boolean | undefined {
  const { name, value, above, list } = scalar;
  const answer = answerOf(scalar);
  if (SAYS_IT_DOES_NOT.test(asPhrase(value).replace(/[ -]/g, '_'))) return false;
  // One skill or one processor in a list does not answer for the agent.
  if (list && list.name !== 'extensions') return undefined;
  // To withhold a promise is not to say the opposite.
  if (SAYS_IT_DOES_NOT.test(name)) return answer === true ? false : undefined;
  return SAYS_IT_TRAINS.test(name) || (BARE.test(name) && ON_DATA.test(above.at(-1) ?? '')) ? answer : undefined;
}

function judge(scalar: NamedScalar): Outcome<Training> {
  const { field, value, isLabel } = scalar;
  if (isLabel || !(standsUnder(scalar, /train/) || /\btrain|_train/i.test(String(value)))) return 'ignored';
  const trains = standsUnder(scalar, CONDITIONAL) ? undefined : trainsOf(scalar);
  return trains === undefined ? 'unread' : [{ trains, at: field.at }];
}

export const readTraining = (fields: Field[]): FieldReading<Training> =>
  readingOf(scalarsOf(fields).map((scalar) => ({ field: scalar.field, outcome: judge(scalar) })));
