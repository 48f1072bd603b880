// What the API and the MCP tools take.
import { z } from 'zod';
import { filtersRequest } from '../comparison/filters.ts';
import { MOST_COMPARED } from '../runtime/limits.ts';
import { Problem } from '../runtime/problem.ts';
import { clipped } from '../words/text.ts';

export const addressRequest = z.object({
  url: z.string().describe("The agent's host, endpoint or card address."),
  probe: z.boolean().optional().describe('False sends the agent no probe.'),
  read_site: z
    .boolean()
    .optional()
    .describe("False reads no page or file of the agent's site, even one that its card links to."),
  fresh: z.boolean().optional().describe('Assemble again, even within 60 seconds of the last time.'),
  list: z.boolean().optional().describe('List the agent in the public directory.'),
});

export const docsRequest = addressRequest
  .partial()
  .extend({ content: z.string().optional().describe('A card, an AgentDoc or a bundle, as text.') })
  .refine(({ url, content }) => (url === undefined) !== (content === undefined), 'Give either "url" or "content"');

export const requireMember = z
  .string()
  .optional()
  .describe(
    "A buyer's requirements, such as: signed, answers, price<=0.05 USD|USDC, retention<=30, region=eu|de, training=no, auth=oauth2|bearer.",
  );

export const compareRequest = z.object({
  require: requireMember,
  urls: z
    .array(z.string())
    .min(1, 'Give at least one address, such as agent.example')
    .max(MOST_COMPARED, `A comparison takes at most ${MOST_COMPARED} addresses`),
  probe: addressRequest.shape.probe,
  read_site: addressRequest.shape.read_site,
});

export const diffRequest = z.object({
  from: z.string().describe("The earlier document's id."),
  to: z.string().describe("The later document's id."),
});

export const tableRequest = filtersRequest.extend({
  require: requireMember,
  sort: z.string().optional().describe('A column, with - in front to reverse it.'),
});
export type TableQuery = z.infer<typeof tableRequest>;

export const searchRequest = filtersRequest.extend({
  require: requireMember,
  next: z
    .string()
    .regex(/^\d{1,15}$/)
    .optional()
    .describe('From the previous page.'),
  limit: z.coerce.number().int().min(1).max(100).optional(),
});

export type Search = z.infer<typeof searchRequest>;

export function validated<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map((issue) =>
      issue.code === 'unrecognized_keys' && schema instanceof z.ZodObject
        ? `"${clipped(issue.keys.join('", "'), 100)}" is not known here. These are: ${Object.keys(schema.shape).join(', ')}`
        : [issue.path.join('.'), issue.message].filter(Boolean).join(': '),
    );
  throw new Problem('bad_request', `${faults.join('; ')}.`);
}

/** A form sends its empty fields too, and a shared link may have gained a tracker's. */
export const fromQuery = <Output>(schema: z.ZodType<Output>, query: URLSearchParams): Output =>
  validated(
    schema,
    Object.fromEntries([...query].filter(([name, value]) => value !== '' && !/^(utm_|fbclid$|gclid$)/.test(name))),
  );
