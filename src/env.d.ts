declare namespace App {
  interface Locals {
    app: import('./app/app.ts').App;
    /** The address asked for, under the site's public origin. `Astro.url` does not know that origin. */
    url: URL;
    /** Whom rate limits are charged to. */
    client: string;
    /** The request's body, already within its limit. `Astro.request` can no longer be read. */
    body: Buffer;
    /** Logs a fault of ours, and gives the problem to show for any error. */
    report: (error: unknown) => import('./runtime/problem.ts').Problem;
    /** For the error page. */
    problem?: import('./runtime/problem.ts').Problem;
    /** For a page that is written to a file. */
    standalone?: import('./components/document/view.ts').DocumentView;
  }
}
