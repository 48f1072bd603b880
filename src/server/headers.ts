// Security headers, CORS, and how long a browser may keep an answer. A page's own policy is set in astro.config.mjs.
import type { MiddlewareHandler } from 'astro';
import { isEndpoint } from './endpoint-files.ts';

const EVERY_ANSWER = {
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'same-origin',
};

/** For all that is not a page. Any site may read it, and whatever a stranger's bytes hold, a browser runs none of it. */
export const DATA_HEADERS = {
  ...EVERY_ANSWER,
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'; sandbox",
  'access-control-allow-origin': '*',
  'access-control-expose-headers': 'etag, location, retry-after',
};

const PAGE_HEADERS = { ...EVERY_ANSWER, 'content-type': 'text/html; charset=utf-8' };

export const preflightResponse = (): Response =>
  new Response(null, {
    status: 204,
    headers: {
      'access-control-allow-methods': 'GET, POST',
      'access-control-allow-headers': 'content-type, if-none-match, mcp-protocol-version',
      'access-control-max-age': '86400',
    },
  });

export const addHeaders: MiddlewareHandler = async ({ request, routePattern }, next) => {
  const isData = isEndpoint(routePattern);
  const response = await next();
  const { headers, status } = response;
  for (const [name, value] of Object.entries(isData ? DATA_HEADERS : PAGE_HEADERS)) headers.set(name, value);
  // Astro gives a policy to each page that it renders, but none to a redirect.
  if (!isData && !response.body) headers.set('content-security-policy', DATA_HEADERS['content-security-policy']);

  if (request.method === 'POST' || status !== 200) headers.set('cache-control', 'no-store');
  else if (!headers.has('cache-control')) headers.set('cache-control', isData ? 'no-cache' : 'no-store');
  return response;
};
