// A clause is validated before it is quoted. One that does not validate is reported as unread, and costs only itself.
import { z } from 'zod';
import type { Cursor } from '../../document/claim.ts';
import type { Draft, Parts } from '../../document/draft.ts';
import { GRADES } from '../../document/schema/section-parts.ts';
import { isObject, type Json } from '../../json/values.ts';
import type { ReadContext, UnreadPart } from '../format.ts';

export type Report = ReadContext['unread'];
type Grade = (typeof GRADES)[number];

export interface ClauseRule<Shape = unknown> extends Pick<UnreadPart, 'section' | 'affects'> {
  name: string;
  /** Where Agent SoW defines it. */
  cite: string;
  /** The members that are quoted. Any others are left over. */
  shape: z.ZodType<Shape>;
  /** The strongest grade that Agent SoW lets it claim. */
  strongest?: Grade;
}

export const prose = z.string().regex(/\S/, 'is blank');
export const proseList = z.array(prose);
export const count = z.int('is not a whole number').min(0, 'is negative');
export const positive = count.min(1, 'is less than 1');
export const digest = z.string().regex(/^sha256:./, 'is not a sha256 digest');

const TYPE_WORDS = new Map([
  ['string', 'text'],
  ['array', 'a list'],
  ['object', 'an object'],
  ['boolean', 'true or false'],
]);

/** No message repeats the value, which would put it into the document after all. */
const describeIssue: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_value') return `is not ${issue.values.join(' or ')}`;
  if (issue.code === 'invalid_type') return `is not ${TYPE_WORDS.get(issue.expected) ?? `a ${issue.expected}`}`;
  return 'is malformed';
};

export function validate<Shape>(value: Json, rule: ClauseRule<Shape>): { known: Shape } | { why: string } {
  // A member that is null is one that was left out.
  const given: unknown = JSON.parse(JSON.stringify(value), (_, member: unknown) => member ?? undefined);
  const result = rule.shape.safeParse(given, { error: describeIssue, reportInput: true });
  if (result.success) return { known: result.data };
  const { path = [], message = '', input } = result.error.issues[0] ?? {};
  const fault = `${z.core.toDotPath(path) || 'it'} ${input === undefined ? 'is missing' : message}`;
  return { why: `Its ${rule.name} does not validate: ${fault} (Agent SoW ${rule.cite}).` };
}

/** Claims for the members that validation kept. */
function claimsOf(at: Cursor, known: unknown): unknown {
  if (Array.isArray(known))
    return at.none() ?? at.wholeList() ?? at.items().map((item, index) => claimsOf(item, known[index]));
  if (!isObject(known)) return at.scalar();
  return Object.fromEntries(Object.entries(known).map(([key, member]) => [key, claimsOf(at.get(key), member)]));
}

/** A clause that is there and validates, without its grade. */
export function readClause<Shape>(at: Cursor, rule: ClauseRule<Shape>, unread: Report): Draft<Shape> | undefined {
  if (at.value === undefined) return undefined;
  const result = validate(at.value, rule);
  if ('known' in result) return claimsOf(at, result.known) as Draft<Shape>;
  unread({ at: [at], why: result.why, section: rule.section, affects: rule.affects });
  return undefined;
}

/** §3: nothing is shown as held to more firmly than it can be. The clause stands, and only its grade is lost. */
export function gradeOf(clause: Cursor, { name, cite, section, strongest = 'enforced' }: ClauseRule, unread: Report) {
  const at = clause.get('grade');
  const grade = at.oneOf(GRADES);
  if (!grade || GRADES.indexOf(grade.value) >= GRADES.indexOf(strongest)) return grade;
  const why = `The grade of its ${name} is left out: it claims more than "${strongest}" (Agent SoW ${cite}).`;
  unread({ at: [at], why, section });
  return undefined;
}

export function readGraded<Shape extends object>(at: Cursor, rule: ClauseRule<Shape>, unread: Report) {
  const clause = readClause(at, rule, unread) as Parts<Shape> | undefined;
  return clause && { ...clause, grade: gradeOf(at, rule, unread) };
}
