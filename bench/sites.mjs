// Reading an agent's site: its usual addresses alone, a 500 KB page, and a 2 MB OpenAPI file in each syntax.
import { dump } from 'js-yaml';
import { servePlain } from '../tests/support/agents.js';
import { median, milliseconds } from './harness.mjs';
import { word, words } from './inputs.mjs';

const RUNS = 5;
const SENTENCES = [
  'We keep the files that you upload for 30 days.',
  'Your data is processed on our servers in Germany.',
  'We do not use your content to train our models.',
  'Each request costs $0.02, and the rate limit is 60 requests per minute.',
];

const sentence = (index) => (index % 10 === 0 ? SENTENCES[(index / 10) % 4] : `We use the ${words(12)} for you.`);

/** Made anew for each run, so that no search is answered from memory. */
export function pageOf(kilobytes) {
  let body = '';
  for (let index = 0; body.length < kilobytes * 1000; index += 3)
    body += `<h2>${words(3)}</h2><p>${sentence(index)} ${sentence(index + 1)} <b>${sentence(index + 2)}</b></p>`;
  return `<!doctype html><html lang="en"><main>${body}</main></html>`;
}

const operation = (index) => ({
  summary: words(4),
  description: [0, 1, 2, 3, 4, 5].map((offset) => sentence(index + offset)).join(' '),
  'x-price-usd': 0.01,
  parameters: [0, 1, 2].map(() => ({ name: word(), in: 'query', description: words(8), schema: { type: 'string' } })),
  responses: { 200: { description: words(5) } },
});

export function openApiOf(kilobytes, write) {
  const withOperations = (length) =>
    write({
      openapi: '3.1.0',
      paths: Object.fromEntries(
        Array.from({ length }, (_, index) => [`/${word()}/${index}`, { get: operation(index) }]),
      ),
    });
  return withOperations(Math.floor((kilobytes * 1000 * 100) / withOperations(100).length));
}

const SITES = {
  'No pages': () => ({}),
  'A 500 KB page': () => ({ '/privacy': pageOf(500) }),
  'A 2 MB OpenAPI file in JSON': () => ({ '/openapi.json': openApiOf(2000, JSON.stringify) }),
  'A 2 MB OpenAPI file in YAML': () => ({ '/openapi.yaml': openApiOf(2000, dump) }),
};

export async function sites({ web, api, vitals }) {
  const rows = [['Site', 'First reading, ms', 'Second reading, ms', 'Longest stall, CPU ms']];
  for (const [name, filesOf] of Object.entries(SITES)) {
    const [first, second] = [[], []];
    await vitals();
    for (let run = 0; run < RUNS; run++) {
      const [{ host }, files] = [servePlain(web), Object.entries(filesOf())];
      for (const [path, file] of files) web.serve(host + path, file);
      let answer;
      const read = async () => (answer = await api('docs', { url: host, fresh: true }));
      first.push(await milliseconds(read));
      second.push(await milliseconds(read));
      if (files.length > 0 && JSON.parse(answer).agentdoc.passages.length === 0)
        throw new Error(`${name} was not read.`);
    }
    rows.push([name, ...[median(first), median(second), (await vitals()).busyMs].map((ms) => ms.toFixed(0))]);
  }
  return rows;
}
