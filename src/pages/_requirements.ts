import type { AstroGlobal } from 'astro';
import { type ParsedRule, parseRequirements } from '../topics/requirements.ts';

/** A line that cannot be read leaves the page standing, with the reason in its form. */
export function requirementsOf({ locals, response }: AstroGlobal): {
  line?: string;
  rules: ParsedRule[];
  error?: string;
} {
  const given = locals.url.searchParams.get('require');
  const line = given === null || given === '' ? undefined : given;
  try {
    return { line, rules: parseRequirements(line) };
  } catch (error) {
    response.status = 400;
    return { line, rules: [], error: locals.report(error).message };
  }
}
