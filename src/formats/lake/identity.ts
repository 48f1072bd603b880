// Who a Lake agent says that it is, in the extension on its card.
import type { Cursor } from '../../document/claim.ts';
import { asObject, asText, type JsonObject } from '../../json/values.ts';
import { paramsOf } from '../a2a/extensions.ts';

export const LAKE_EXTENSION = 'https://lake.doneinfifty.com/ext/lake/v0';

export interface LakeIdentity {
  params: Cursor;
  /** The one key that may sign this agent's card and messages. */
  key: JsonObject;
  webId?: string;
  /** Lower-cased, and only if it is a host name. */
  domain?: string;
}

export function lakeIdentity(card: Cursor): LakeIdentity | undefined {
  const [params] = paramsOf(card, LAKE_EXTENSION);
  if (!params) return undefined;
  const domain = asText(params.get('ownerDomain').value)?.toLowerCase();
  return {
    params,
    key: asObject(params.get('publicJwk').value),
    webId: asText(params.get('webId').value),
    domain: domain && /^[a-z\d][a-z\d.-]{0,252}$/.test(domain) ? domain : undefined,
  };
}
