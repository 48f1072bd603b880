import { z } from 'zod';
import { lintContent } from '../../../app/checking/lint.ts';
import { readContent } from '../../../app/documents/read-content.ts';
import { lintFindingSchema } from '../../../formats/lint-finding.ts';
import { endpoint } from '../../../server/endpoint.ts';

export const POST = endpoint(
  {
    summary: 'Find the faults in a card, each with its fix',
    rawInput: z.looseObject({}).describe('An agent card.'),
    output: z.object({ findings: z.array(lintFindingSchema) }),
  },
  async ({ app, client, body }) => {
    const content = readContent(body);
    app.limits.chargeClient(client);
    return { findings: await app.limits.inFlight(client, () => lintContent(app, content)) };
  },
);
