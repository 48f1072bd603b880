// Where a built site's Astro and its adapter send their messages. Some of those quote a request's whole address.
import type { AstroLoggerDestination } from 'astro';
import consoleDestination from 'astro/logger/console';

/** Astro also uses this while it builds, when its messages are for the terminal. */
let destination = consoleDestination();

export function redirectAstroLog(write: AstroLoggerDestination['write']): void {
  destination = { write };
}

export default (): AstroLoggerDestination => ({ write: (event) => destination.write(event) });
