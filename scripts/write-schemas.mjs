// Writes schemas/ from what the built site serves, which it generates from the zod schemas that its endpoints use.
import { writeFileSync } from 'node:fs';
import { startSite } from '../tests/support/site.js';

const FILES = { 'agentdoc-v1.json': '/schemas/agentdoc-v1.json', 'openapi.json': '/openapi.json' };

const site = await startSite();
try {
  for (const [name, path] of Object.entries(FILES)) {
    const response = await site.get(path);
    if (!response.ok) throw new Error(`${path} answered ${response.status}:\n${site.output.logs}`);
    const text = JSON.stringify(await response.json(), null, 2);
    writeFileSync(new URL(`../schemas/${name}`, import.meta.url), `${text}\n`);
  }
} finally {
  await site.stop();
}
