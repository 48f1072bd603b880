import { z } from 'zod';
import { listAgent, listingResultSchema } from '../../../app/agents/listing.ts';
import { openAddress, probingFor } from '../../../app/documents/open-address.ts';
import { saveContent } from '../../../app/documents/open-content.ts';
import { docsRequest } from '../../../app/requests.ts';
import { waitForTurn } from '../../../app/site/workload.ts';
import { endpoint } from '../../../server/endpoint.ts';
import { JSON_TYPE, respond } from '../../../server/responses.ts';
import { anyDocument } from '../../_schemas.ts';

export const POST = endpoint(
  {
    summary: 'Assemble an address or a card, or keep an AgentDoc, and get its permalink',
    input: docsRequest,
    output: z.object({
      id: z.string(),
      permalink: z.string(),
      listing: listingResultSchema.optional().describe('Where `list` was true.'),
      agentdoc: anyDocument,
    }),
  },
  async ({ app, client, url: { origin }, input: { url, content = '', probe, read_site: readSite, fresh, list } }) => {
    const record =
      url === undefined
        ? await saveContent(app, client, content, { readSite })
        : await openAddress(app, client, { url, probing: probingFor(probe), readSite, fresh });
    const { id, json } = record;
    // Many requests may have waited for one assembly, and must not all be answered at once.
    await waitForTurn(json.length);
    const head = { id, permalink: `${origin}/d/${id}`, listing: list ? await listAgent(app, record) : undefined };
    // The document is already JSON, and goes out byte for byte as it was stored.
    return respond(JSON_TYPE, `${JSON.stringify(head).slice(0, -1)},"agentdoc":${json}}`);
  },
);
