// Shapes that several endpoints share.
import { z } from 'zod';
import { agentDocSchema } from '../document/schema/agentdoc.ts';

export const anyDocument = z.union([
  agentDocSchema.meta({ id: 'AgentDoc' }),
  z.looseObject({}).describe("Somebody else's AgentDoc, as it was supplied."),
]);

export const agentQuery = z.object({ url: z.string().describe("The agent's host or card address.") });
