// An API catalog (RFC 9727): a set of links to a site's API descriptions and policies. It states nothing itself.
import { Cursor } from '../../document/claim.ts';
import type { Source } from '../../document/evidence.ts';
import { asObject, asText, type Json } from '../../json/values.ts';
import type { Format } from '../format.ts';
import { partOfFile } from '../own-fields/site-links.ts';
import { jsonProse, jsonSiteKind, type SiteLink } from '../site-kind.ts';
import { purposeOfLink } from '../web-page/link-purpose.ts';

const PARTS_BY_RELATION = new Map([
  ['privacy-policy', 'privacy'],
  ['terms-of-service', 'terms'],
  ['service-doc', 'documentation'],
]);

const isCatalog = (value: Json) => Array.isArray(asObject(value).linkset);

function siteLinkOf(relation: string, target: Cursor): SiteLink[] {
  const url = target.get('href').text()?.value;
  if (!url) return [];
  const [type = '', text = ''] = [asText(target.get('type').value), asText(target.get('title').value)];
  const part =
    (/openapi/i.test(type) ? 'openapi' : partOfFile(url)) ??
    purposeOfLink({ url, text }) ??
    PARTS_BY_RELATION.get(relation);
  return part ? [{ part, url }] : [];
}

const siteLinks = (source: Source) =>
  Cursor.over(source)
    .get('linkset')
    .items()
    .flatMap((context) => context.members())
    .flatMap((relation) => relation.each().flatMap((target) => siteLinkOf(relation.key, target)));

const part = { id: 'api-catalog', name: 'API catalog', paths: ['.well-known/api-catalog'], mayAnswer: [] };

export const apiCatalog: Format = {
  source: {
    kind: 'agentdoc:api-catalog',
    name: part.name,
    proves: "The operator's unsigned list of where its APIs are described.",
    couldFill: [],
    isNeverQuoted: true,
    site: {
      ...jsonSiteKind({ 'api-catalog': part }, isCatalog, 'It is not an API catalog.'),
      accept: 'application/linkset+json, application/json;q=0.9, */*;q=0.1',
      isIndex: true,
    },
    siteLinks,
    prose: jsonProse('api'),
  },
};
