import type { IncomingMessage, ServerResponse } from 'node:http';
import type { z } from 'zod';
import type { App } from '../app/app.ts';
import { fromQuery, validated } from '../app/requests.ts';
import { parseJson } from '../json/parse.ts';
import { REQUEST_BYTES } from '../runtime/limits.ts';
import type { Problem } from '../runtime/problem.ts';

/** One request, as a route sees it. */
export interface Call {
  app: App;
  /** Absolute, under the site's public origin. */
  url: URL;
  /** The path's `{name}` parts, decoded. */
  params: Record<string, string>;
  /** Whom rate limits are charged to. */
  client: string;
  /** Already within the size limit; empty for a GET. */
  body: Buffer;
  request: IncomingMessage;
  response: ServerResponse;
  /** Logs a fault of ours, and gives the problem to show for any error. */
  report: (error: unknown) => Problem;
}

export interface Answer {
  status?: number;
  type: string;
  body: string | Uint8Array;
  headers?: Record<string, string>;
}

/** What the OpenAPI file says of a route. */
export interface Description {
  summary: string;
  query?: z.ZodObject;
  body?: z.ZodType;
  output: z.ZodType;
  /** The answer's media type, where it is not JSON. */
  type?: string;
}

/** A route answered without Astro. Every one is open to other origins, and every GET gets an ETag. */
export interface Route {
  method: 'GET' | 'POST';
  /** Such as `/d/{id}/sources/{source}`. */
  path: string;
  description?: Description;
  /** Returns nothing only when it has written `call.response` itself. Throws a `Problem` to refuse. */
  answer: (call: Call) => Answer | undefined | Promise<Answer | undefined>;
}

export const jsonAnswer = (value: unknown, status = 200): Answer => ({
  status,
  type: 'application/json',
  body: JSON.stringify(value),
});

const REQUEST_LIMIT = { of: 'a request', bytes: REQUEST_BYTES, values: 1000 };

export const readBody = <Output>({ body }: Call, schema: z.ZodType<Output>): Output =>
  validated(schema, parseJson(body, REQUEST_LIMIT).value);

export const readQuery = <Output>({ url }: Call, schema: z.ZodType<Output>): Output =>
  fromQuery(schema, url.searchParams);
