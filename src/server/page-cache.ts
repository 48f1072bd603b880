// The provider for Astro's route cache. Astro's own is bounded by count and not by bytes, keeps a copy for every query
// string, and renders a page once for each of many simultaneous requests.
import type { AstroGlobal, CacheProviderFactory, MiddlewareNext } from 'astro';
import { LRUCache } from 'lru-cache';
import { hasRequestsWaiting, SMALL_BYTES } from '../app/site/workload.ts';
import { clientNow } from '../runtime/current-client.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { encodingFor } from './encoding.ts';
import { responseOf } from './responses.ts';
import { currentSite } from './site.ts';
import { originOf } from './visitor.ts';

/** Short, because another process may remove a document. With a browser's time added it stays within a minute. */
const KEPT_SECONDS = 5;
const BROWSER_SECONDS = 30;
const MB = 1024 * 1024;
/** Roughly what an entry takes besides its key and its body. */
const OVERHEAD = 2048;

interface Page {
  headers: Headers;
  body: Uint8Array;
}

const pages = new LRUCache<string, Page>({
  ttl: KEPT_SECONDS * 1000,
  maxSize: 16 * MB,
  sizeCalculation: ({ body }, key) => body.length + key.length + OVERHEAD,
});
const renderings = new Map<string, { client: string; page: Promise<Page | Response> }>();
/** The query parameters of each path that has asked to be cached. */
const parametersOf = new LRUCache<string, string[]>({
  maxSize: 4 * MB,
  sizeCalculation: (_names, path) => path.length + OVERHEAD,
});

const only = (names: string[], query: URLSearchParams) =>
  new URLSearchParams([...query].filter(([name]) => names.includes(name))).toString();

/**
 * Call this first in a page that is the same for every visitor, naming the query parameters that it uses.
 * The rest are taken out of `locals.url`, so that one visitor's cannot be written into the page that others get.
 */
export function cachePage({ cache, response, locals: { url } }: AstroGlobal, parameters: string[] = []): void {
  cache.set({ maxAge: KEPT_SECONDS });
  // Astro turns its cache off under `astro dev`, where a browser's copy would hide an edit too.
  if (cache.enabled) response.headers.set('cache-control', `public, max-age=${BROWSER_SECONDS}`);
  parametersOf.set(url.pathname, parameters);
  url.search = only(parameters, url.searchParams);
}

function keyOf(prefix: string, { pathname, searchParams }: URL): string {
  const names = parametersOf.get(pathname);
  return `${prefix}${pathname}?${names ? only(names, searchParams) : searchParams.toString()}`;
}

/** Gives a page if it may be shared, and otherwise the response as it came. */
async function render(prefix: string, url: URL, next: MiddlewareNext): Promise<Page | Response> {
  const response = await next();
  const maxAge = Number(/max-age=(\d+)/.exec(response.headers.get('cdn-cache-control') ?? '')?.[1]);
  if (response.status !== 200 || !maxAge) return response;
  const page = { headers: response.headers, body: await response.bytes() };
  pages.set(keyOf(prefix, url), page, { ttl: maxAge * 1000 });
  return page;
}

/** Nobody waits for a page that another client may have put at the end of a long queue. */
function renderingToJoin(key: string): Promise<Page | Response> | undefined {
  const { client = '', page } = renderings.get(key) ?? {};
  return client === clientNow() || !hasRequestsWaiting(client) ? page : undefined;
}

async function findOrRender(request: Request, url: URL, next: MiddlewareNext): Promise<Page | Response> {
  const { app } = await currentSite();
  // A page of an earlier revision is never asked for again, and so falls out of the cache.
  const prefix = `${app.revision} ${encodingFor(request)} ${originOf(request, app.settings)}`;
  const key = keyOf(prefix, url);
  const found = pages.get(key) ?? (parametersOf.has(url.pathname) ? await renderingToJoin(key) : undefined);
  if (found && !(found instanceof Response)) return found;
  const page = render(prefix, url, next).finally(() => renderings.delete(key));
  renderings.set(key, { client: clientNow(), page });
  return page;
}

/** This is done here and not in the middleware, because a cached page never reaches the middleware. */
function notModifiedOr(response: Response, request: Request): Response {
  const etag = response.headers.get('etag');
  const isUnchanged = etag !== null && request.headers.get('if-none-match')?.includes(etag);
  return isUnchanged ? new Response(null, { status: 304, headers: response.headers }) : response;
}

const createProvider: CacheProviderFactory = () => ({
  name: 'page-cache',
  async onRequest({ request, url }, next) {
    if (request.method !== 'GET') return next();
    const found = await findOrRender(request, url, next);
    // Hundreds of requests may have waited for one large page, and handing it to a socket takes time.
    if (!(found instanceof Response) && found.body.length > SMALL_BYTES) await yieldToEventLoop();
    return notModifiedOr(found instanceof Response ? found : responseOf(found.body, found), request);
  },
  invalidate() {
    pages.clear();
    return Promise.resolve();
  },
});
export default createProvider;
