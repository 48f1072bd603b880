// What the Lake extension claims.
import type { Cursor } from '../../document/claim.ts';
import { type Claims, textsOf, word } from '../../document/draft.ts';
import type { ReadContext } from '../format.ts';
import { readDomainProofs } from './domain-proofs.ts';
import { lakeIdentity } from './identity.ts';

export async function readLake(card: Cursor, context: ReadContext): Promise<Claims> {
  const identity = lakeIdentity(card);
  if (!identity) return {};
  const { params } = identity;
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
      domain_proofs: await readDomainProofs(card.source, identity, context),
    },
    sells: { menu },
    standing: { entries: badges },
  };
}
