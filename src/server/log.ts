// One line of JSON for each request and each fault. Nothing that a visitor typed or pasted gets in.
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AstroLoggerMessage } from 'astro';
import { destination, pino } from 'pino';
import { asProblem, type Problem } from '../runtime/problem.ts';

/** The path alone, less any permalink: a query string may hold a token, and an unlisted id is a secret too. */
const loggedPath = (target: string) =>
  target
    .replace(/[?#].*/s, '')
    .replace(/([\da-f]{8})[\da-f]{24}/g, '$1…')
    .slice(0, 200);

const framesOf = (stack = '') =>
  stack
    .split('\n')
    .filter((line) => line.startsWith('    at '))
    .map((line) => line.trim());

/** The status that nginx logs for a client that left before it was answered. */
const CLIENT_LEFT = 499;

export type Log = ReturnType<typeof createLog>;

export function createLog() {
  const output = destination({ sync: false, minLength: 4096, maxLength: 4 * 1024 * 1024, periodicFlush: 200 });
  // A full disk costs the log, not the site. At exit, pino's last flush would try a failing write again for ever.
  output.on('error', () => void (output.flushSync = () => undefined));
  const logger = pino({ base: undefined, timestamp: pino.stdTimeFunctions.isoTime }, output);

  return {
    event(name: string, details: object = {}): void {
      logger.info(details, name);
      logger.flush();
    },

    /** Call this as a request arrives. Its line is written when its answer ends. */
    request({ method, url = '' }: IncomingMessage, response: ServerResponse): void {
      const started = performance.now();
      response.on('close', () => {
        const status = response.headersSent ? response.statusCode : CLIENT_LEFT;
        logger.info({ method, path: loggedPath(url), status, ms: Math.round(performance.now() - started) }, 'request');
      });
    },

    /** Logs a fault of ours, and gives the problem to show for any error. */
    report: (error: unknown): Problem => {
      const problem = asProblem(error);
      const { cause, code } = problem;
      if (cause instanceof Error) {
        // Its message could quote a request, so only where it came from is logged.
        const { code: reason, errstr: sqlite } = cause as { code?: string; errstr?: string };
        const stack = framesOf(cause.stack?.replace(cause.message, ''));
        logger.error({ code, error: cause.name, reason: sqlite ?? reason, stack }, 'fault');
      }
      return problem;
    },

    /** Astro's messages go on to quote an address or an error, so only their opening words and any stack are logged. */
    astro: ({ level, label, message }: AstroLoggerMessage): void => {
      logger[level]({ label, begins: /^[A-Za-z ]{0,80}/.exec(message)?.[0], stack: framesOf(message) }, 'astro');
    },
  };
}
