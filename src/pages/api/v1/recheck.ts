import { z } from 'zod';
import { recheck } from '../../../app/checking/recheck.ts';
import { recheckSchema } from '../../../checks/result.ts';
import { endpoint } from '../../../server/endpoint.ts';

export const POST = endpoint(
  {
    summary: "Fetch a stored document's sources again, and compare",
    input: z.object({ id: z.string() }),
    output: recheckSchema,
  },
  async ({ app, client, input }) => {
    const { doc, ...result } = await recheck(app, client, input.id);
    return result;
  },
);
