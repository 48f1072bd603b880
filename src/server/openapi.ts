// The OpenAPI file and the JSON Schema, generated from the schemas that the endpoints themselves use.
import { z } from 'zod';
import { agentDocSchema } from '../document/schema/agentdoc.ts';
import { PROBLEMS } from '../runtime/problem.ts';
import { VERSION } from '../runtime/version.ts';
import { describedEndpoints } from './endpoint-files.ts';
import { JSON_TYPE, PROBLEM_TYPE } from './responses.ts';

const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.number(),
    code: z.enum(Object.keys(PROBLEMS)),
    detail: z.string(),
    tried: z.array(z.object({ url: z.string(), answer: z.string() })).optional(),
    retry_after: z.number().optional(),
  })
  .meta({ id: 'Problem' });

// As input, objects stay open: members may be added later.
const jsonSchemaOf = (schema: z.ZodType) => z.toJSONSchema(schema, { io: 'input' });

export const agentDocJsonSchema = () => ({
  ...jsonSchemaOf(agentDocSchema),
  title: 'AgentDoc v1, as agentdoc-viewer writes it',
});

export function openApi() {
  const components: Record<string, unknown> = {};
  function hoisted(schema: z.ZodType) {
    const text = JSON.stringify(jsonSchemaOf(z.object({ schema }))).replaceAll('#/$defs/', '#/components/schemas/');
    const { $defs, properties } = JSON.parse(text) as { $defs?: object; properties: { schema: object } };
    Object.assign(components, $defs);
    return properties;
  }

  const paths: Record<string, Record<string, object>> = {};
  for (const { method, routePattern, ...description } of describedEndpoints()) {
    const { summary, query, input, rawInput, output, type = JSON_TYPE } = description;
    const [path, body] = [routePattern.replace(/\[(\w+)\]/g, '{$1}'), input ?? rawInput];
    const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: { type: 'string' },
    }));
    const inQuery = Object.entries<z.ZodType>(query?.shape ?? {}).map(([name, schema]) => ({
      name,
      in: 'query',
      required: !schema.safeParse(undefined).success,
      ...hoisted(schema),
    }));
    (paths[path] ??= {})[method.toLowerCase()] = {
      operationId: [method.toLowerCase(), ...(path.replace('/api/v1', '').match(/[a-z]+/g) ?? [])].join('_'),
      summary,
      parameters: [...inPath, ...inQuery],
      requestBody: body && { required: true, content: { [JSON_TYPE]: hoisted(body) } },
      responses: {
        200: { description: 'OK', content: { [type]: hoisted(output) } },
        default: {
          description: 'A problem, RFC 9457',
          content: { [PROBLEM_TYPE]: hoisted(problemSchema) },
        },
      },
    };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'agentdoc-viewer', version: VERSION },
    servers: [{ url: '/' }],
    paths,
    components: { schemas: components },
  };
}
