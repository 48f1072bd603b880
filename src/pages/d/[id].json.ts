import { findStored } from '../../app/documents/find.ts';
import { endpoint } from '../../server/endpoint.ts';
import { IMMUTABLE, JSON_TYPE, NOT_INDEXED, respond } from '../../server/responses.ts';
import { anyDocument } from '../_schemas.ts';

export const GET = endpoint(
  { summary: 'A stored document, which never changes', output: anyDocument },
  async ({ app, params: { id = '' } }) =>
    respond(JSON_TYPE, (await findStored(app, id)).json, { ...IMMUTABLE, ...NOT_INDEXED }),
);
