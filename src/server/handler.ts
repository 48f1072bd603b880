// The front door: cached pages and files first, then the API's routes, then Astro.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import type { App } from '../app/app.ts';
import { asProblem, Problem } from '../model/problem.ts';
import { encode, type Encoded, encodingFor, problemAnswer, send } from './answer.ts';
import { readAssets } from './assets.ts';
import { createPageCache } from './page-cache.ts';
import { renderPage } from './pages.ts';
import type { Answer } from './route.ts';
import { createRouter, type Match } from './router.ts';
import { ROUTES } from './routes/registry.ts';
import { clientOf, originOf, readRequestBody, refuseCrossSite } from './visitor.ts';

const CORS = { 'access-control-allow-origin': '*', 'access-control-expose-headers': 'etag, location, retry-after' };
const PREFLIGHT: Answer = {
  status: 204,
  type: 'text/plain',
  body: '',
  headers: {
    'access-control-allow-methods': 'GET, POST',
    'access-control-allow-headers': 'content-type, if-none-match, mcp-protocol-version',
    'access-control-max-age': '86400',
  },
};
const NO_BODY = Buffer.alloc(0);

export function createHandler(app: App, log: Logger): RequestListener {
  const [assets, route, cache] = [readAssets(), createRouter(ROUTES), createPageCache(app)];

  function report(error: unknown): Problem {
    const problem = asProblem(error);
    const { cause } = problem;
    // Its message could quote a request, so only where it came from is logged.
    if (cause instanceof Error)
      log.error(
        {
          code: problem.code,
          error: cause.name,
          reason: (cause as NodeJS.ErrnoException).code,
          stack: cause.stack?.split('\n').filter((line) => /^\s+at /.test(line)),
        },
        'fault',
      );
    return problem;
  }

  async function answerRoute(
    request: IncomingMessage,
    response: ServerResponse,
    url: URL,
    method: string,
    match: Match | undefined,
  ): Promise<Answer | undefined> {
    if (!match) throw new Problem('not_found', 'There is no such route. They are described at /openapi.json.');
    if (method === 'OPTIONS') return PREFLIGHT;
    const found = match.routes.find((one) => one.method === method);
    const allow = match.routes.map((one) => one.method).join(', ');
    if (!found) throw new Problem('wrong_method', `This route takes ${allow}.`, { allow });
    const body = method === 'POST' ? await readRequestBody(request) : NO_BODY;
    return found.answer({
      app,
      url,
      params: match.params,
      client: clientOf(request, app.settings),
      body,
      request,
      response,
      report,
    });
  }

  async function answerPage(request: IncomingMessage, url: URL, method: string): Promise<Answer> {
    const locals = { app, url, client: clientOf(request, app.settings), report };
    try {
      if (method === 'GET') return await renderPage(locals);
      if (method !== 'POST') throw new Problem('wrong_method', 'A page takes GET or POST.', { allow: 'GET, POST' });
      refuseCrossSite(request, url);
      return await renderPage(locals, {
        method,
        headers: { 'content-type': request.headers['content-type'] ?? '' },
        body: new Uint8Array(await readRequestBody(request)),
      });
    } catch (error) {
      return renderPage({ ...locals, url: new URL('/problem', url), problem: report(error) });
    }
  }

  async function handle(request: IncomingMessage, response: ServerResponse, key: string): Promise<Encoded | undefined> {
    const [method, encoding] = [request.method === 'HEAD' ? 'GET' : (request.method ?? ''), encodingFor(request)];
    let answer: Answer | undefined;
    try {
      const url = request.url?.startsWith('/') ? URL.parse(originOf(request, app.settings) + request.url) : null;
      if (!url) throw new Problem('bad_request', 'The request does not name a path.');
      const asset = method === 'GET' ? assets.get(url.pathname) : undefined;
      if (asset) return await cache.fill(key, () => encode(asset, encoding, method, 6));
      const match = route(url.pathname);
      if (!match && !url.pathname.startsWith('/api/')) {
        const render = async () => encode(await answerPage(request, url, method), encoding, method);
        return await (method === 'GET' ? cache.fill(key, render) : render());
      }
      answer = await answerRoute(request, response, url, method, match);
    } catch (error) {
      answer = problemAnswer(report(error));
    }
    return answer && encode({ ...answer, headers: { ...CORS, ...answer.headers } }, encoding, method);
  }

  return (request, response) => {
    const started = performance.now();
    const finish = (encoded: Encoded | undefined) => {
      if (encoded) send(request, response, encoded);
      // The path alone, less any permalink: a query string may hold a token, and an unlisted id is a secret too.
      const path = (request.url ?? '')
        .replace(/\?.*/s, '')
        .replace(/([\da-f]{8})[\da-f]{24}/, '$1…')
        .slice(0, 200);
      log.info(
        { method: request.method, path, status: response.statusCode, ms: Math.round(performance.now() - started) },
        'request',
      );
    };
    const key = `${encodingFor(request)} ${originOf(request, app.settings)}${request.url ?? ''}`;
    const cached = request.method === 'GET' ? cache.find(key) : undefined;
    if (cached) return finish(cached);
    handle(request, response, key)
      .then(finish)
      .catch((error: unknown) => {
        report(error);
        response.destroy();
      });
  };
}
