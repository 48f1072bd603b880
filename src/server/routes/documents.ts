import { z } from 'zod';
import { bundleOf, findSource, findStored } from '../../app/documents/find.ts';
import { openAddress, probingFor } from '../../app/documents/open-address.ts';
import { saveContent } from '../../app/documents/open-content.ts';
import { docsRequest } from '../../app/requests.ts';
import { agentDocSchema } from '../../document/schema/agentdoc.ts';
import { IMMUTABLE } from '../assets.ts';
import { jsonAnswer, readBody, type Route } from '../route.ts';

const anyDocument = z.union([
  agentDocSchema.meta({ id: 'AgentDoc' }),
  z.looseObject({}).describe("Somebody else's AgentDoc, as it was supplied."),
]);
const FOR_GOOD = { ...IMMUTABLE, 'x-robots-tag': 'noindex' };

export const documentRoutes: Route[] = [
  {
    method: 'POST',
    path: '/api/v1/docs',
    description: {
      summary: 'Assemble an address or a card, or keep an AgentDoc, and get its permalink',
      body: docsRequest,
      output: z.object({ id: z.string(), permalink: z.string(), agentdoc: anyDocument }),
    },
    async answer(call) {
      const { url, content = '', probe, fresh, list } = readBody(call, docsRequest);
      const { app, client } = call;
      const { id, json } =
        url === undefined
          ? await saveContent(app, client, content)
          : await openAddress(app, client, { url, probing: probingFor(probe), fresh, list });
      // The document is already JSON, and goes out byte for byte as it was stored.
      return {
        type: 'application/json',
        body: `{"id":"${id}","permalink":${JSON.stringify(`${call.url.origin}/d/${id}`)},"agentdoc":${json}}`,
      };
    },
  },
  {
    method: 'GET',
    path: '/d/{id}.json',
    description: { summary: 'A stored document, which never changes', output: anyDocument },
    answer: async ({ app, params: { id = '' } }) => ({
      type: 'application/json',
      body: (await findStored(app, id)).json,
      headers: FOR_GOOD,
    }),
  },
  {
    method: 'GET',
    path: '/d/{id}/bundle.json',
    description: {
      summary: "A document with its sources' bytes and keys, for checking offline",
      output: z.object({
        format: z.string(),
        agentdoc: anyDocument,
        sources: z.array(z.object({ id: z.string(), digest: z.string(), base64: z.string() })),
      }),
    },
    answer: async ({ app, params: { id = '' } }) => ({
      ...jsonAnswer(await bundleOf(app, id)),
      headers: { 'x-robots-tag': 'noindex' },
    }),
  },
  {
    method: 'GET',
    path: '/d/{id}/sources/{source}',
    description: { summary: "A source's bytes, exactly as received", output: z.string(), type: 'text/plain' },
    answer: async ({ app, params: { id = '', source = '' } }) => ({
      type: 'text/plain; charset=utf-8',
      body: (await findSource(app, id, source)).bytes,
      headers: FOR_GOOD,
    }),
  },
  {
    method: 'GET',
    path: '/.well-known/agentdoc-keys.json',
    description: {
      summary: 'The keys with which this site signs its assemblies',
      output: z.object({ current: z.string(), keys: z.array(z.string()) }),
    },
    answer: async ({ app }) => jsonAnswer({ current: app.signer.nkey, keys: await app.store.keys() }),
  },
  {
    method: 'GET',
    path: '/healthz',
    description: { summary: 'Whether the site can reach its store', output: z.object({ ok: z.literal(true) }) },
    async answer({ app }) {
      await app.store.ping();
      return { ...jsonAnswer({ ok: true }), headers: { 'cache-control': 'no-store' } };
    },
  },
];
