import { z } from 'zod';
import { checkContent, readChecked } from '../../app/checking/check.ts';
import { lintContent } from '../../app/checking/lint.ts';
import { recheck } from '../../app/checking/recheck.ts';
import { inspectContent } from '../../app/documents/open-content.ts';
import { readContent, readPasted } from '../../app/documents/read-content.ts';
import { checkResultSchema, recheckSchema } from '../../checks/result.ts';
import { inspectionSchema } from '../../formats/inspection.ts';
import { lintFindingSchema } from '../../formats/lint-finding.ts';
import { jsonAnswer, readBody, type Route } from '../route.ts';

const recheckRequest = z.object({ id: z.string() });

export const reviewRoutes: Route[] = [
  {
    method: 'POST',
    path: '/api/v1/check',
    description: {
      summary: "Run the format's checks on a document. They judge it, never the agent",
      body: z.looseObject({}).describe('An AgentDoc or a bundle.'),
      output: checkResultSchema,
    },
    answer: async ({ body }) => jsonAnswer(await checkContent(readChecked(body).value)),
  },
  {
    method: 'POST',
    path: '/api/v1/recheck',
    description: {
      summary: "Fetch a stored document's sources again, and compare",
      body: recheckRequest,
      output: recheckSchema,
    },
    async answer(call) {
      const { doc, ...result } = await recheck(call.app, call.client, readBody(call, recheckRequest).id);
      return jsonAnswer(result);
    },
  },
  {
    method: 'POST',
    path: '/api/v1/lint',
    description: {
      summary: 'Find the faults in a card, each with its fix',
      body: z.looseObject({}).describe('An agent card.'),
      output: z.object({ findings: z.array(lintFindingSchema) }),
    },
    answer: async ({ app, client, body }) =>
      jsonAnswer({ findings: await lintContent(app, client, readContent(body)) }),
  },
  {
    method: 'POST',
    path: '/api/v1/inspect',
    description: {
      summary: 'Verify and lay out signed documents',
      body: z
        .unknown()
        .describe(
          'A Lake message, mandate or receipt, a SoW, a Descriptor, an evaluation record or a reputation report; or a list of them.',
        ),
      output: inspectionSchema,
    },
    answer: async ({ app, client, body }) => jsonAnswer(await inspectContent(app, client, readPasted([body]))),
  },
];
