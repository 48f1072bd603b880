// What happens around every page and endpoint. A page that is answered from the cache does not come through here.
import type { APIContext, MiddlewareHandler } from 'astro';
import { sequence } from 'astro:middleware';
import { runAsJob } from './app/site/workload.ts';
import { yieldToEventLoop } from './runtime/event-loop.ts';
import { compressAndTag } from './server/encoding.ts';
import { isEndpoint, refuseWrongMethod } from './server/endpoint-files.ts';
import { addHeaders, preflightResponse } from './server/headers.ts';
import { readRequestBody } from './server/request-body.ts';
import { problemResponse } from './server/responses.ts';
import { currentSite } from './server/site.ts';
import { clientOf, publicUrlOf, refuseBorrowedReach, refuseCrossSiteForm, refuseEmbedding } from './server/visitor.ts';

const setLocals: MiddlewareHandler = async ({ request, locals, clientAddress }, next) => {
  const { app, report } = await currentSite();
  locals.app = app;
  locals.report = report;
  locals.url = publicUrlOf(request, app.settings);
  locals.client = clientOf(clientAddress, request.headers.get('x-forwarded-for') ?? '', app.settings);
  return next();
};

/** What a request reads is charged to its client, and its client's large requests take turns. */
const meterWork: MiddlewareHandler = ({ request: { signal }, locals: { app, client } }, next) =>
  runAsJob({ client, allowance: app.readAllowance, signal }, () => next());

/** Run in order before the page or endpoint. Each throws a `Problem` to refuse the request. */
const CHECKS: ((context: APIContext) => void | Promise<void>)[] = [
  refuseBorrowedReach,
  refuseWrongMethod,
  refuseCrossSiteForm,
  refuseEmbedding,
  readRequestBody,
];

/** Whatever is thrown becomes a problem document for an endpoint, and the problem page for a page. */
const answerOrRefuse: MiddlewareHandler = async (context, next) => {
  const { request, locals, routePattern } = context;
  // The request is a new one because the visitor's has had its body read.
  const showPage = (path: string) => next(new Request(new URL(path, request.url)));
  try {
    for (const check of CHECKS) await check(context);
    if (request.method === 'OPTIONS') return preflightResponse();
    // Astro adds routes of its own, such as /_image, which this site does not offer.
    if (routePattern.startsWith('/_')) return await showPage('/404');
    await yieldToEventLoop();
    const response = await next();
    // Left to itself, Astro would fill an empty 404 by running all of the middleware a second time.
    return response.status === 404 && !response.body ? await showPage('/404') : response;
  } catch (error) {
    locals.problem = locals.report(error);
    return isEndpoint(routePattern) ? problemResponse(locals.problem) : showPage('/problem');
  }
};

export const onRequest = sequence(setLocals, meterWork, compressAndTag, addHeaders, answerOrRefuse);
