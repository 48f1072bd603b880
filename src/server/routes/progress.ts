// What the forms call when script is on: one line of JSON for each arrival, then where to go or what went wrong.
import { compareAgents, compareFromForm } from '../../app/agents/compare.ts';
import { openAddress, pageFor, requestFromForm } from '../../app/documents/open-address.ts';
import type { Progress } from '../../runtime/progress.ts';
import { securityHeaders } from '../answer.ts';
import type { Call, Route } from '../route.ts';

type Work = (call: Call, form: URLSearchParams, report: (progress: Progress) => void) => Promise<string>;

const TYPE = 'application/x-ndjson';
const HEADERS = {
  ...securityHeaders(TYPE),
  'content-type': TYPE,
  'cache-control': 'no-store',
  'x-accel-buffering': 'no',
};

const streamed = (path: string, work: Work): Route => ({
  method: 'POST',
  path,
  async answer(call) {
    const { response } = call;
    function write(line: object, status = 200, headers = {}): void {
      if (response.writableEnded) return;
      if (!response.headersSent) response.writeHead(status, { ...HEADERS, ...headers });
      response.write(`${JSON.stringify(line)}\n`);
    }
    try {
      write({ location: await work(call, new URLSearchParams(call.body.toString()), write) });
    } catch (error) {
      const problem = call.report(error);
      // A fault in the address is an answer like any other. Only our own refusals change the status.
      write({ problem }, problem.status === 429 || problem.status >= 500 ? problem.status : 200, problem.headers);
    }
    response.end();
    return undefined;
  },
});

export const progressRoutes: Route[] = [
  streamed('/progress/view', async ({ app, client }, form, report) => {
    const request = { ...requestFromForm(form), report };
    return pageFor(request.url, await openAddress(app, client, request));
  }),
  streamed('/progress/compare', async ({ app, client }, form, report) => {
    const request = { ...compareFromForm(form.get('urls'), form.get('probe')), report };
    return `/compare/${(await compareAgents(app, client, request)).id}`;
  }),
];
