import { z } from 'zod';
import { checkContent, readChecked } from '../../../app/checking/check.ts';
import { checkResultSchema } from '../../../checks/result.ts';
import { endpoint } from '../../../server/endpoint.ts';

export const POST = endpoint(
  {
    summary: "Run the format's checks on a document. They judge it, never the agent",
    rawInput: z.looseObject({}).describe('An AgentDoc or a bundle.'),
    output: checkResultSchema,
  },
  ({ body }) => checkContent(readChecked(body).value),
);
