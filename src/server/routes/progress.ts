// What the forms call when script is on: one line of JSON for each arrival, then where to go or what went wrong.
import { compareAgents, compareFromForm } from '../../app/compare.ts';
import { openAddress, requestFromForm } from '../../app/open-address.ts';
import type { Progress } from '../../model/opened.ts';
import { securityHeaders } from '../answer.ts';
import type { Call, Route } from '../route.ts';

type Work = (call: Call, form: URLSearchParams, report: (progress: Progress) => void) => Promise<string>;

const streamed = (path: string, work: Work): Route => ({
  method: 'POST',
  path,
  async answer(call) {
    const { response } = call;
    const type = 'application/x-ndjson';
    response
      .writeHead(200, {
        ...securityHeaders(type),
        'content-type': type,
        'cache-control': 'no-store',
        'x-accel-buffering': 'no',
      })
      .flushHeaders();
    const write = (line: object) => {
      if (!response.writableEnded) response.write(`${JSON.stringify(line)}\n`);
    };
    const last = await work(call, new URLSearchParams(call.body.toString()), write).then(
      (location) => ({ location }),
      (error: unknown) => ({ problem: call.report(error) }),
    );
    write(last);
    response.end();
    return undefined;
  },
});

export const progressRoutes: Route[] = [
  streamed(
    '/progress/view',
    async ({ app, client }, form, report) =>
      `/d/${(await openAddress(app, client, { ...requestFromForm(form), report })).id}`,
  ),
  streamed('/progress/compare', async ({ app, client }, form, report) => {
    const request = { ...compareFromForm(form.get('urls'), form.get('probe')), report };
    return `/compare/${(await compareAgents(app, client, request)).id}`;
  }),
];
