// An Astro endpoint that reads its request by the same zod schemas that describe it in /openapi.json.
import type { APIContext, APIRoute } from 'astro';
import type { z } from 'zod';
import { fromQuery, validated } from '../app/requests.ts';
import { parseJson } from '../json/parse.ts';
import { REQUEST_BYTES } from '../runtime/limits.ts';
import { JSON_TYPE, respond } from './responses.ts';

interface Description<Query extends z.ZodObject = z.ZodObject, Input extends z.ZodType = z.ZodType> {
  summary: string;
  query?: Query;
  /** The JSON body, which the answer gets as `input`. */
  input?: Input;
  /** In place of `input`, describes a body that the answer reads from `body` itself, byte for byte. */
  rawInput?: z.ZodType;
  output: z.ZodType;
  /** The answer's media type, where it is not JSON. */
  type?: string;
}

export type Endpoint = APIRoute & { description: Description };

type Call<Query, Input> = App.Locals & Pick<APIContext, 'params'> & { query: z.output<Query>; input: z.output<Input> };

const REQUEST_LIMIT = { of: 'a request', bytes: REQUEST_BYTES, values: 1000 };

/** `answer` gives a `Response`, or an object to send as JSON. It throws a `Problem` to refuse. */
export function endpoint<Query extends z.ZodObject = never, Input extends z.ZodType = never>(
  description: Description<Query, Input>,
  answer: (call: Call<Query, Input>) => Promise<object>,
): Endpoint {
  const route: APIRoute = async ({ locals, params }) => {
    const query = description.query && fromQuery(description.query, locals.url.searchParams);
    const input = description.input && validated(description.input, parseJson(locals.body, REQUEST_LIMIT).value);
    const result = await answer({ ...locals, params, query, input } as Call<Query, Input>);
    return result instanceof Response ? result : respond(JSON_TYPE, JSON.stringify(result));
  };
  return Object.assign(route, { description });
}
