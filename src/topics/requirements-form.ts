// A line of requirements as a form with no syntax to learn, and back again.
import { TOPICS } from './index.ts';
import type { Judgement } from './requirements.ts';

export interface RequirementField {
  name: string;
  label: string;
  /** What a checkbox stands for. A field without it takes text or a choice. */
  rule?: string;
  operator: string;
  placeholder: string;
  choices?: Record<string, string>;
}

const inPlainWords = (list: string) => list.replaceAll('|', ' or ');

export const REQUIREMENT_FIELDS = TOPICS.flatMap(({ name, requirement }): RequirementField[] => {
  if (!requirement) return [];
  const { label, example, choices } = requirement;
  const [operator = ''] = /^[<=]*/.exec(example) ?? [];
  const rule = /[\d|]/.test(example) ? undefined : name + example;
  return [{ name, label, rule, operator, choices, placeholder: inPlainWords(example.slice(operator.length)) }];
});

/** Each field's value, and under `other` the rules that the form has no field for. */
export function formValuesOf(line: string | undefined): Record<string, string | undefined> {
  const values: Record<string, string> = {};
  const other: string[] = [];
  for (const given of line?.split(/,(?!\d)/).map((rule) => rule.trim()) ?? []) {
    const field = REQUIREMENT_FIELDS.find(
      ({ name, rule, operator }) => !(name in values) && (rule ? given === rule : given.startsWith(name + operator)),
    );
    if (field) values[field.name] = field.rule ?? inPlainWords(given.slice(field.name.length + field.operator.length));
    else other.push(given);
  }
  return { ...values, other: other.join(', ') };
}

export function lineFromForm(form: URLSearchParams): string {
  const rules = REQUIREMENT_FIELDS.flatMap(({ name, rule, operator }) => {
    const typed = (form.get(`need-${name}`) ?? '').slice(0, 200).trim();
    const list = typed.split(/,(?!\d)|\bor\b/).map((one) => one.trim());
    return typed ? [rule ?? name + operator + list.filter(Boolean).join('|')] : [];
  });
  return [...rules, form.get('need-other')].filter(Boolean).join(', ');
}

export interface RequirementsView {
  line?: string;
  judgements: Judgement[];
  /** Why the line cannot be read. */
  error?: string;
}
