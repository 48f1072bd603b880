import type { AstroGlobal } from 'astro';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import type { Problem } from '../runtime/problem.ts';

export function refuse(page: AstroGlobal, problem: Problem): Problem {
  page.response.status = problem.status;
  for (const [name, value] of Object.entries(problem.headers)) page.response.headers.set(name, value);
  return problem;
}

/** Runs a use case for a page. A failure sets the page's status, and comes back as the problem to show. */
export async function attempt<Result>(
  page: AstroGlobal,
  work: () => Result | Promise<Result>,
): Promise<Result | Problem> {
  try {
    const result = await work();
    await yieldToEventLoop();
    return result;
  } catch (error) {
    return refuse(page, page.locals.report(error));
  }
}
