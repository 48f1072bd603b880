import { z } from 'zod';
import { findDocument } from '../../../app/documents/find.ts';
import { requireMember } from '../../../app/requests.ts';
import { endpoint } from '../../../server/endpoint.ts';
import { reportOn, reportSchema } from '../../../topics/report.ts';
import { parseRequirements } from '../../../topics/requirements.ts';

export const GET = endpoint(
  {
    summary: "A document's answer to each of a buyer's questions, and to their requirements",
    query: z.strictObject({ require: requireMember }),
    output: reportSchema,
  },
  async ({ app, params: { id = '' }, query }) => {
    const rules = parseRequirements(query.require);
    return reportOn(await findDocument(app, id), rules);
  },
);
