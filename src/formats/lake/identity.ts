// The Lake profile: an extension on an A2A card.
import type { Cursor } from '../../document/claim.ts';
import { textsOf, word } from '../../document/draft.ts';
import { KINDS } from '../../document/evidence.ts';
import { asObject, asText, type JsonObject } from '../../json/values.ts';
import { paramsOf } from '../a2a/extensions.ts';
import type { Dialect } from '../format.ts';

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

export const lake: Dialect = {
  reads: KINDS.card,
  claims(card) {
    const params = lakeIdentity(card)?.params;
    if (!params) return {};
    const menu = params
      .get('menu')
      .items()
      .map((item) => ({
        ...textsOf(item, 'sku', 'label', 'unit'),
        price: { currency: item.get('price').get('currency').text(), value: item.get('price').get('value').number() },
      }));
    const badges = params
      .get('badges')
      .items()
      .map((badge) => {
        const by = badge.get('issuer').text();
        return by && { kind: word('badge'), by, credential: badge.get('credential').text() };
      });
    return {
      lake: {
        role: params.get('role').text(),
        web_id: params.get('webId').text(),
        owner_domain: params.get('ownerDomain').text(),
        tags: params.get('tags').none() ?? params.get('tags').texts(),
        packs: params.get('packs').texts(),
        version: params.get('lakeVersion').text(),
        key_id: params.get('publicJwk').get('kid').text(),
      },
      sells: { menu },
      standing: { entries: badges },
    };
  },
};
