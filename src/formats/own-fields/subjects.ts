// Which subject a field of a source's own speaks to, judged by its name. The topics name their own fields.
import type { Json } from '../../json/values.ts';
import { asWords, hasWords } from '../../quantities/names.ts';
import { remembering } from '../../runtime/remember.ts';
import { QUESTIONS } from '../../topics/index.ts';
import { BILLING_CONTACT } from '../../topics/price.ts';
import type { FieldRule, OwnFields } from '../../topics/topic.ts';

const PRIVACY: FieldRule[] = [
  {
    name: hasWords(
      'privacy|gdpr|hipaa|pii|confidentiality|data_(policy|policies|handling|use|usage|protection|deletion|storage|collection)|stores_data',
    ),
    flagsCount: true,
  },
];

const CONTACT: FieldRule[] = [
  { name: hasWords('contacts?|email|telegram'), shallow: true },
  { name: /^support(_url)?$/, shallow: true },
  { name: BILLING_CONTACT, shallow: true, within: ['outside', 'price'] },
  { name: /^(contacts?|(contact_|support_)?email|support)$/, holding: /@|https?:/, shallow: true, within: ['price'] },
];

const BUILT_WITH: FieldRule[] = [
  {
    name: hasWords('framework|model|llm|runtime|platform|stack|harness|built_with|powered_by'),
    unless:
      /(access|business|trust|threat|data|security|revenue|governance|permission|custody|service|auth\w*)_model|(legal|compliance|governance)_framework|model_(catalog\w*|list|count)|(^|_)models(_|$)/,
    shallow: true,
  },
  // A list of models with an entry for each, or one that is on offer, is a catalogue.
  {
    name: /^((llm|ai|base|underlying)_)?models(_used)?$/,
    unlessHolding: /^\[\{|:\{|^"(\/|https?:|[A-Z]{3,6} \/)/,
    shallow: true,
  },
];

type Subject = Omit<OwnFields, 'read' | 'section' | 'member'>;

/** By the member of `own_words` that quotes it. The first subject with a rule that applies is the field's. */
export const SUBJECTS = new Map<string, Subject>([
  ...QUESTIONS.flatMap(({ fields }) => (fields ? [[fields.member, fields] as const] : [])),
  ['privacy', { names: PRIVACY }],
  ['contact', { names: CONTACT }],
  ['built_with', { names: BUILT_WITH }],
]);
const RULES = [...SUBJECTS].flatMap(([subject, { names }]) => names.map((rule) => ({ subject, ...rule })));

const rulesNaming = remembering((key) => {
  const words = asWords(key);
  return RULES.filter(({ name, unless }) => name.test(words) && !unless?.test(words));
});

/** The subject of a member, given the subject of what holds it. A list's item has the name "". */
export function subjectOf(
  key: string,
  value: Json | undefined,
  depth: number,
  outer: string | undefined,
): string | undefined {
  const applies = ({ within = ['outside'], flagsCount, shallow, holding, unlessHolding }: FieldRule) =>
    (within === 'anywhere' || within.includes(outer ?? 'outside')) &&
    (typeof value !== 'boolean' || flagsCount) &&
    (!shallow || depth <= 2) &&
    (holding?.test(JSON.stringify(value)) ?? true) &&
    !unlessHolding?.test(JSON.stringify(value));
  return rulesNaming(key).find(applies)?.subject ?? outer;
}
