// Writes schemas/ from the zod schemas that the routes use.
import { mkdirSync, writeFileSync } from 'node:fs';
import { packagePath } from '../src/runtime/package-files.ts';
import { agentDocJsonSchema, openApi } from '../src/server/openapi.ts';
import { ROUTES } from '../src/server/routes/registry.ts';

const files = { 'agentdoc-v1.json': agentDocJsonSchema(), 'openapi.json': openApi(ROUTES) };

mkdirSync(packagePath('schemas'), { recursive: true });
for (const [name, schema] of Object.entries(files)) {
  writeFileSync(packagePath('schemas', name), `${JSON.stringify(schema, null, 2)}\n`);
}
