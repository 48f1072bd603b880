// The front door: cached pages and files first, then the API's routes, then Astro.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { App } from '../app/app.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { Problem } from '../runtime/problem.ts';
import { encode, type Encoded, encodingFor, problemAnswer, send } from './answer.ts';
import { readAssets } from './assets.ts';
import type { Log } from './log.ts';
import { createPageCache } from './page-cache.ts';
import { renderPage } from './pages.ts';
import { readRequestBody } from './request-body.ts';
import type { Answer } from './route.ts';
import { createRouter, type Match } from './router.ts';
import { ROUTES } from './routes/registry.ts';
import { clientOf, originOf, refuseBorrowedReach, refuseCrossSite } from './visitor.ts';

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
/** Fixed files are compressed seldom and sent often, so they get a higher quality. */
const ASSET_QUALITY = 6;

const methodOf = ({ method = '' }: IncomingMessage) => (method === 'HEAD' ? 'GET' : method);

export function createHandler(app: App, log: Log): RequestListener {
  const [assets, route, cache] = [readAssets(), createRouter(ROUTES), createPageCache(app)];
  const { report } = log;

  async function answerRoute(request: IncomingMessage, response: ServerResponse, url: URL, match?: Match) {
    const method = methodOf(request);
    if (!match) throw new Problem('not_found', 'There is no such route. They are described at /openapi.json.');
    if (method === 'OPTIONS') return PREFLIGHT;
    const found = match.routes.find((one) => one.method === method);
    if (!found) {
      const allow = match.routes.map((one) => one.method).join(', ');
      throw new Problem('wrong_method', `This route takes ${allow}.`, { allow });
    }
    const body = method === 'POST' ? await readRequestBody(request) : NO_BODY;
    const client = clientOf(request, app.settings);
    await yieldToEventLoop();
    return found.answer({ app, url, params: match.params, client, body, request, response, report });
  }

  async function answerPage(request: IncomingMessage, url: URL): Promise<Answer> {
    const method = methodOf(request);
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

  function addressOf(request: IncomingMessage): URL {
    const url = request.url?.startsWith('/') ? URL.parse(originOf(request, app.settings) + request.url) : null;
    if (!url) throw new Problem('bad_request', 'The request does not name a path.');
    // Astro tidies such a path with a redirect, which a browser would take for another host.
    if (url.pathname.startsWith('//')) throw new Problem('not_found', 'No path here begins with two slashes.');
    return url;
  }

  async function handle(request: IncomingMessage, response: ServerResponse, key: string): Promise<Encoded | undefined> {
    const [method, encoding] = [methodOf(request), encodingFor(request)];
    const forAnyOrigin = (answer: Answer) =>
      encode({ ...answer, headers: { ...CORS, ...answer.headers } }, encoding, method);
    try {
      const url = addressOf(request);
      refuseBorrowedReach(request, app.settings);
      const asset = method === 'GET' ? assets.get(url.pathname) : undefined;
      if (asset) return await cache.fill(key, () => encode(asset, encoding, method, ASSET_QUALITY));

      const match = route(url.pathname);
      if (match || url.pathname.startsWith('/api/')) {
        const answer = await answerRoute(request, response, url, match);
        return answer && (await forAnyOrigin(answer));
      }
      const render = async () => encode(await answerPage(request, url), encoding, method);
      return await (method === 'GET' ? cache.fill(key, render) : render());
    } catch (error) {
      return forAnyOrigin(problemAnswer(report(error)));
    }
  }

  return (request, response) => {
    const started = performance.now();
    const finish = (encoded: Encoded | undefined) => {
      if (encoded) send(request, response, encoded);
      log.request(request, response, started);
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
