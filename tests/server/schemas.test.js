import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { cardFor, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { useSite } from '../support/use-site.js';
import { queryOf } from '../support/helpers.js';

const { site, web } = useSite();
const committed = (name) => JSON.parse(readFileSync(new URL(`../../schemas/${name}`, import.meta.url), 'utf8'));
const served = async (path) => (await site.get(path)).json();

test('schemas/ is current (`npm run schemas` writes it)', async () => {
  expect(committed('openapi.json')).toEqual(await served('/openapi.json'));
  expect(committed('agentdoc-v1.json')).toEqual(await served('/schemas/agentdoc-v1.json'));
});

test('the documents that we write fit the schema, and a broken one does not', async () => {
  const validate = new Ajv({ strict: false }).compile(await served('/schemas/agentdoc-v1.json'));
  const samples = ['added', 'altered', 'bare', 'dead', 'eidos', 'lake'].map((name) => `${name}.sample.example`);
  const made = await Promise.all([
    ...['lawworks.example', ...samples].map((url) => site.assemble(url)),
    site.paste(cardFor('pasted.test')),
  ]);
  for (const { doc } of made) expect(validate(doc) ? [] : validate.errors).toEqual([]);
  expect(validate({ ...made[0].doc, sections: { identity: { name: 'Uncited' } } })).toBe(false);
});

test('a real request and response of every described route fit the OpenAPI file', async () => {
  const api = await served('/openapi.json');
  const ajv = new Ajv({ strict: false });
  function faultsOf(schema, value) {
    const validate = ajv.compile({ ...schema, components: api.components });
    return validate(value) ? [] : validate.errors;
  }

  const { host, url, files } = serveSigned(web);
  const first = await site.assemble(url);
  serveSigned(web, { host, terms: [termsFor({ confidentiality: {} })], card: { extra: [1] } });
  const { id, doc } = await site.assemble(url, { fresh: true, list: true });
  const urls = [url, servePlain(web).url, 'nobody.test'];
  const comparison = (await site.api('compare', { urls })).body.permalink.split('/').at(-1);
  const calls = {
    '/api/v1/docs': { body: { url } },
    '/api/v1/check': { body: { ...doc, sources: [] } },
    '/api/v1/recheck': { body: { id: first.id } },
    '/api/v1/lint': { body: cardFor(host, { name: '' }) },
    '/api/v1/inspect': { body: files.descriptor },
    '/api/v1/compare': { body: { urls } },
    '/api/v1/history': { query: { url } },
    '/api/v1/diff': { query: { from: first.id, to: id } },
    '/api/v1/agents': { query: { signed: true, limit: 5 } },
    '/agent.atom': { query: { url } },
    '/compare/{id}.atom': { id: comparison },
    '/compare/{id}.csv': { id: comparison },
  };

  const operationIds = new Set();
  for (const [template, methods] of Object.entries(api.paths)) {
    const [[method, { operationId, parameters, requestBody, responses }]] = Object.entries(methods);
    const { body, query = {}, ...parts } = { id, source: 'card', ...calls[template] };
    operationIds.add(operationId);
    if (body) expect(faultsOf(requestBody.content['application/json'].schema, body), template).toEqual([]);
    for (const [name, value] of Object.entries(query)) {
      expect(faultsOf(parameters.find((one) => one.name === name).schema, value), name).toEqual([]);
    }

    const path = template.replace(/\{(\w+)\}/g, (_, name) => parts[name]);
    const response = await site.get(path + queryOf(query), { method, body: JSON.stringify(body) });
    const [type] = response.headers.get('content-type').split(';');
    expect([response.status, [type]], template).toEqual([200, Object.keys(responses[200].content)]);
    const answer = await (type === 'application/json' ? response.json() : response.text());
    expect(faultsOf(responses[200].content[type].schema, answer), template).toEqual([]);
  }
  expect(operationIds.size).toBe(Object.keys(api.paths).length);
  expect(Object.keys(api.paths)).toEqual(expect.arrayContaining(Object.keys(calls)));

  const problem = api.paths['/api/v1/docs'].post.responses.default.content['application/problem+json'].schema;
  expect(faultsOf(problem, (await site.api('docs', { url: 'nobody.test' })).body)).toEqual([]);
});
