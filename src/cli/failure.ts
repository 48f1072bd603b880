// How a command that could not run says so.
import { CommanderError } from 'commander';
import { isProblem, Problem } from '../runtime/problem.ts';
import { pretty, say, writeOutput } from './terminal.ts';

const COULD_NOT_RUN = 2;

/** Unlike a visitor, the person at a terminal is told what went wrong inside. */
function problemOf(error: unknown): Problem {
  if (isProblem(error)) return error;
  const detail = error instanceof Error ? error.message : String(error);
  return new Problem(error instanceof CommanderError ? 'bad_request' : 'internal', detail);
}

/** Returns the exit code. Commander throws for --help and --version too, and prints its own errors. */
export function reportFailure(error: unknown, asJson: boolean): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  const problem = problemOf(error);
  if (asJson) writeOutput(pretty(problem));
  if (error instanceof CommanderError) return COULD_NOT_RUN;

  const { tried = [] } = problem.particulars;
  say(`agentdoc: ${problem.message}`);
  if (tried.length > 1) say(...tried.map(({ url, answer }) => `  ${url}: ${answer}`));
  if (problem.cause instanceof Error && !problem.message.includes(problem.cause.message))
    say(`  ${problem.cause.message}`);
  return COULD_NOT_RUN;
}
