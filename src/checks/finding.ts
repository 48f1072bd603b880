import { childPointer } from '../json/pointer.ts';
import { asObject, isObject, type Json, type JsonObject } from '../json/values.ts';
import type { CheckFinding, CheckResult } from './result.ts';

export type Fault = [pointer: string, message: string, severity?: 'warning'];
export type Check = (doc: JsonObject) => Iterable<Fault>;

/** A key counts as there whatever its value, null included. */
export const has = (value: Json | undefined, key: string): boolean =>
  isObject(value) && Object.hasOwn(value, key) && value[key] !== undefined;

export const sectionsOf = (doc: JsonObject): [pointer: string, section: Json | undefined, name: string][] =>
  Object.entries(asObject(doc.sections)).map(([name, section]) => [childPointer('/sections', name), section, name]);

/** Calls `visit` on every object at any depth. The pointer is built only when asked for. */
export function eachObject(
  root: Json | undefined,
  base: string,
  visit: (object: JsonObject, pointer: () => string) => void,
): void {
  const path: (string | number)[] = [];
  const pointer = () => path.reduce<string>(childPointer, base);
  (function walk(value: Json | undefined): void {
    if (typeof value !== 'object' || value === null) return;
    if (!Array.isArray(value)) visit(value, pointer);
    for (const key of Object.keys(value)) {
      path.push(key);
      walk((value as JsonObject)[key]);
      path.pop();
    }
  })(root);
}

/** One fault can repeat thousands of times, and the first few say all there is to say. */
const MOST_PER_CHECK = 50;

export const findingsOf = (check: string, faults: Iterable<Fault>): CheckFinding[] =>
  [...faults]
    .sort((a, b) => Number(Boolean(a[2])) - Number(Boolean(b[2])))
    .slice(0, MOST_PER_CHECK)
    .map(([pointer, message, severity]) => ({ check, severity: severity ?? 'fail', pointer, message }));

export function resultOf(findings: CheckFinding[]): CheckResult {
  const fail = [...new Set(findings.filter(({ severity }) => severity === 'fail').map(({ check }) => check))];
  return { ok: fail.length === 0, fail, findings };
}
