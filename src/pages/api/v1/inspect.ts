import { z } from 'zod';
import { inspectContent } from '../../../app/documents/open-content.ts';
import { readPasted } from '../../../app/documents/read-pasted.ts';
import { inspectionSchema } from '../../../formats/inspection.ts';
import { endpoint } from '../../../server/endpoint.ts';

export const POST = endpoint(
  {
    summary: 'Verify and lay out signed documents',
    rawInput: z
      .unknown()
      .describe(
        'A Lake message, mandate or receipt, a SoW, a Descriptor, an evaluation record or a reputation report; or a list of them.',
      ),
    output: inspectionSchema,
  },
  ({ app, client, body }) => inspectContent(app, client, readPasted([{ bytes: body }])),
);
