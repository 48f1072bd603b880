// Security headers, CORS, and how long a browser may keep an answer. A page's own policy is set in astro.config.mjs.
import type { MiddlewareHandler } from 'astro';
import { isEndpoint } from './endpoint-files.ts';

const EVERY_ANSWER = {
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'same-origin',
};

const PAGE = { ...EVERY_ANSWER, 'content-type': 'text/html; charset=utf-8' };
/** Whatever a stranger's bytes hold, a browser runs none of it. */
const DATA = { ...EVERY_ANSWER, 'content-security-policy': "default-src 'none'; frame-ancestors 'none'; sandbox" };
export const DATA_FOR_ANY_ORIGIN = {
  ...DATA,
  'access-control-allow-origin': '*',
  'access-control-expose-headers': 'etag, location, retry-after',
};

export const preflightResponse = (): Response =>
  new Response(null, {
    status: 204,
    headers: {
      'access-control-allow-methods': 'GET, POST',
      'access-control-allow-headers': 'content-type, if-none-match, mcp-protocol-version, mcp-method, mcp-name',
      'access-control-max-age': '86400',
    },
  });

export const addHeaders: MiddlewareHandler = async ({ request, routePattern }, next) => {
  const response = await next();
  const { headers, status } = response;
  const isPage = headers.get('content-type') === 'text/html';
  const added = isEndpoint(routePattern) ? DATA_FOR_ANY_ORIGIN : isPage ? PAGE : DATA;
  for (const [name, value] of Object.entries(added)) headers.set(name, value);

  if (status !== 200 || (request.method === 'POST' && !headers.has('cache-control')))
    headers.set('cache-control', 'no-store');
  else if (!headers.has('cache-control')) headers.set('cache-control', isPage ? 'no-store' : 'no-cache');
  return response;
};
