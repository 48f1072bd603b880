// The one app of this process. Astro makes the middleware and the page cache itself, so they look it up here.
import { type App, createApp } from '../app/app.ts';
import { readSettings } from '../app/site/settings.ts';
import { asProblem, type Problem } from '../runtime/problem.ts';

export interface Site {
  app: App;
  /** Logs a fault of ours, and gives the problem to show for any error. */
  report: (error: unknown) => Problem;
}

let current: Site | Promise<Site> | undefined;

export function setCurrentSite(site: Site): void {
  current = site;
}

/** No command of ours runs under `astro dev`, so the first request opens the app. A developer sees each fault whole. */
async function openForDevelopment(): Promise<Site> {
  function report(error: unknown): Problem {
    const problem = asProblem(error);
    if (problem.cause) console.error(problem.cause);
    return problem;
  }
  return { app: await createApp(readSettings(process.env), () => new Date(), report), report };
}

export const currentSite = (): Site | Promise<Site> => (current ??= openForDevelopment());
