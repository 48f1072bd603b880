// What stands around the adapter's handler: the request log, the built styles and scripts, and the refusal of requests
// that no middleware could refuse: those that Astro would mishandle, and those for a cached page or a file.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { handler } from '@astrojs/node/server.js';
import compression from 'compression';
import serveStatic from 'serve-static';
import { packagePath } from '../runtime/package-files.ts';
import { Problem } from '../runtime/problem.ts';
import { DATA_FOR_ANY_ORIGIN } from './headers.ts';
import type { Log } from './log.ts';
import { FOR_AN_HOUR, IMMUTABLE, PROBLEM_TYPE } from './responses.ts';
import { currentSite, type Site } from './site.ts';
import { problemWithHost } from './visitor.ts';

type Step = (request: IncomingMessage, response: ServerResponse, next: (error?: { status?: number }) => void) => void;

const compress = compression() as Step;
const sendFile: Step = serveStatic(packagePath('dist', 'client'), {
  index: false,
  redirect: false,
  acceptRanges: false,
  setHeaders(response, file) {
    const lifetime = file.startsWith(packagePath('dist', 'client', '_astro')) ? IMMUTABLE : FOR_AN_HOUR;
    response.setHeaders(new Map(Object.entries({ ...DATA_FOR_ANY_ORIGIN, ...lifetime })));
  },
});

/** For a path that is no route. If it is no file either, Astro shows the 404 page. */
function answerWithFile(request: IncomingMessage, response: ServerResponse): void {
  compress(request, response, () =>
    sendFile(request, response, (error) => {
      if (!error) void handler(request, response);
      else if (response.headersSent) response.destroy();
      else response.writeHead(error.status ?? 500, { 'cache-control': 'no-store', 'content-length': 0 }).end();
    }),
  );
}

function problemWith({ method, url = '' }: IncomingMessage): Problem | undefined {
  const [path = ''] = url.split('?', 1);
  // The fetch standard has no TRACE request, so the adapter would answer 500.
  if (method === 'TRACE') return new Problem('wrong_method', 'This site takes GET or POST.', { allow: 'GET, POST' });
  if (!path.startsWith('/') || url.includes('#'))
    return new Problem('bad_request', 'The request does not name a path.');
  // Astro tidies doubled slashes with a redirect, which a browser could take for another host.
  if (/\/\/|\\/.test(path)) return new Problem('not_found', 'No path here has a backslash, or two slashes together.');
  try {
    decodeURI(path);
    return undefined;
  } catch {
    return new Problem('bad_request', 'The path holds a % that is not followed by valid UTF-8 in hex.');
  }
}

function refuse(response: ServerResponse, problem: Problem): void {
  const headers = {
    ...DATA_FOR_ANY_ORIGIN,
    ...problem.headers,
    'content-type': PROBLEM_TYPE,
    'cache-control': 'no-store',
  };
  response.writeHead(problem.status, headers).end(JSON.stringify(problem));
}

function answer(request: IncomingMessage, response: ServerResponse, { app }: Site): void {
  // A client that has already hung up has no address, which Astro would report as a fault.
  if (!request.socket.remoteAddress) return void response.destroy();
  const problem = problemWithHost(request, app.settings) ?? problemWith(request);
  if (problem) return refuse(response, problem);
  // Astro would drop the body of a HEAD before its ETag is taken. Node still sends the headers alone.
  if (request.method === 'HEAD') request.method = 'GET';
  void handler(request, response, request.method === 'GET' ? () => answerWithFile(request, response) : undefined);
}

export const createListener =
  (log: Log): RequestListener =>
  (request, response) => {
    log.request(request, response);
    void Promise.resolve(currentSite()).then((site) => answer(request, response, site));
  };
