// What the API and the MCP tools take.
import { z } from 'zod';
import { Problem } from '../runtime/problem.ts';

export const MOST_COMPARED = 50;

const flag = (meaning: string) =>
  z.union([z.boolean(), z.stringbool()]).optional().describe(`${meaning} False is no filter.`);
const word = (meaning: string) => z.string().max(500).optional().describe(meaning);

export const addressRequest = z.object({
  url: z.string().describe("The agent's host, endpoint or card address."),
  probe: z.boolean().optional().describe('False sends the agent no probe.'),
  fresh: z.boolean().optional().describe('Assemble again, even within 60 seconds of the last time.'),
  list: z.boolean().optional().describe('List the agent in the public directory.'),
});

export const docsRequest = addressRequest
  .partial()
  .extend({ content: z.string().optional().describe('A card, an AgentDoc or a bundle, as text.') })
  .refine(({ url, content }) => (url === undefined) !== (content === undefined), 'Give either "url" or "content"');

export const compareRequest = z.object({
  urls: z.array(z.string()).min(1).max(MOST_COMPARED, `A comparison takes at most ${MOST_COMPARED} addresses`),
  probe: addressRequest.shape.probe,
});

export const diffRequest = z.object({
  from: z.string().describe("The earlier document's id."),
  to: z.string().describe("The later document's id."),
});

export const filtersRequest = z.object({
  q: word('Words that must all occur.'),
  input: word('Takes this media type, such as application/pdf or pdf.'),
  auth: word('Accepts this scheme alone: bearer, apikey, oauth2, openidconnect, mutualtls or none.'),
  signed: flag("Verified by a key that the card's own site publishes, with the endpoint covered."),
  answers: flag('Its endpoint answered the task probe.'),
  retention: flag('States how long it keeps data.'),
  region: flag('States where data is processed.'),
  price: flag('States a price.'),
  framework: word('Uses this framework, by URI or name.'),
  slot: word('Fills this eidos slot.'),
  disposition: word('Has this eidos disposition term, alone or as axis:term.'),
  role: word('Has this Lake role.'),
  tag: word('Has this Lake or skill tag.'),
});

export const searchRequest = filtersRequest.extend({
  next: z
    .string()
    .regex(/^\d{1,15}$/)
    .optional()
    .describe('From the previous page.'),
  limit: z.coerce.number().int().min(1).max(100).optional(),
});

export type Filters = z.infer<typeof filtersRequest>;
export type Search = z.infer<typeof searchRequest>;

export function validated<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new Problem('bad_request', `${faults.join('; ')}.`);
}

/** A form sends its empty fields too. */
export const fromQuery = <Output>(schema: z.ZodType<Output>, query: URLSearchParams): Output =>
  validated(schema, Object.fromEntries([...query].filter(([, value]) => value !== '')));
