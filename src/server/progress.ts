// What the forms call when script is on: one line of JSON for each arrival, then where to go or what went wrong.
import type { APIRoute } from 'astro';
import { continueJob } from '../app/site/workload.ts';
import type { Progress } from '../runtime/progress.ts';
import { STREAM_TYPE } from './responses.ts';

/** Resolves to the path of the page that shows its result. */
type Work = (locals: App.Locals, form: URLSearchParams, report: (progress: Progress) => void) => Promise<string>;

/** The second header asks nginx to pass each line on as it comes. */
const HEADERS = { 'content-type': STREAM_TYPE, 'x-accel-buffering': 'no' };

export const progressEndpoint =
  (work: Work): APIRoute =>
  async ({ locals }) => {
    const { promise: head, resolve: begin } = Promise.withResolvers<ResponseInit>();
    let isOpen = true;
    const lines = new ReadableStream<Uint8Array>({
      start(controller) {
        /** The first line decides the status. */
        function write(line: object, status = 200, headers = {}): void {
          begin({ status, headers: { ...HEADERS, ...headers } });
          if (isOpen) controller.enqueue(Buffer.from(`${JSON.stringify(line)}\n`));
        }
        function writeProblem(error: unknown): void {
          const problem = locals.report(error);
          // A fault in the address is an answer like any other. Only our own refusals change the status.
          write({ problem }, problem.status === 429 || problem.status >= 500 ? problem.status : 200, problem.headers);
        }
        void continueJob(() => work(locals, new URLSearchParams(locals.body.toString()), write))
          .then((location) => write({ location }), writeProblem)
          .finally(() => {
            if (isOpen) controller.close();
            isOpen = false;
          });
      },
      cancel: () => void (isOpen = false),
    });
    return new Response(lines, await head);
  };
