// The addresses of a site's pages and files, in whichever fields an operator has put them.
import type { Cursor } from '../../document/claim.ts';
import { asText } from '../../json/values.ts';
import { asWords, isOneOf } from '../../quantities/names.ts';
import type { SiteLink } from '../site-kind.ts';
import { purposeOfLink, purposeOfWords } from '../web-page/link-purpose.ts';

const ADDRESS = /^(?:https?:\/\/|\/)[^\s{}]{0,2000}$/i;
const DEEPEST = 5;
/** A longer list, or a larger object, holds data. */
const MOST_CHILDREN = 200;
/** These hold a caller's data, or addresses at which work is done. */
const NO_LINKS = isOneOf(
  'skills|tools|resources|paths|components|definitions|signatures|proposals|\\w*schemas?|examples?|\\w+_interfaces',
);
/** A field with such a name is called what its holder is called, as in `pricing: {url}`. */
const UNNAMED = /^(?:url|uri|href|link|page|details|more_info|info|policy|en|\d+)$/;
const SUFFIX = /_(?:url|uri|href|link|page|ref)$/;

/** Each part, by the name of a field and by the end of an address. */
const OTHER_PARTS: [part: string, name: RegExp, file?: RegExp][] = [
  [
    'openapi',
    /^(?:open_?api|swagger)(?:_(?:spec|json|yaml|schema|document))?$/,
    /(?:openapi|swagger)\.(?:json|ya?ml)$/,
  ],
  ['mcp-card', /^(?:mcp_)?server_card$|^mcp_(?:card|manifest)$/, /\/(?:server-card|mcp)\.json$/],
  ['x402', /^x402_(?:manifest|discovery|catalog)$/, /\/\.well-known\/x402[\w.-]*$/],
  ['llms', /^llms(?:_txt)?$/, /\/llms\.txt$/],
  ['auth', /^auth(?:entication)?_(?:md|docs?|guide)$/, /\/auth\.md$/],
  ['documentation', /^(?:(?:api|service|resource|external|developer|limits)_)?(?:docs?|documentation)$/],
];

/** OAuth metadata calls a privacy policy just a policy. */
const asLinkWords = (name: string) =>
  name
    .replace(/^(?:op|resource)_(?=tos|policy)/, '')
    .replace(/^policy$/, 'privacy')
    .replaceAll('_', ' ');

/** The part that an address names by itself. */
export const partOfFile = (address: string): string | undefined =>
  OTHER_PARTS.find(([, , file]) => file?.test(address.replace(/[?#].*/, '')))?.[0];

function partOf(name: string, url: string): string | undefined {
  const link = { url: URL.parse(url, 'https://host.invalid')?.href ?? '', text: asLinkWords(name) };
  if (purposeOfWords(link.text)) return purposeOfLink(link);
  const named = OTHER_PARTS.find(([, pattern]) => pattern.test(name))?.[0];
  // Documentation is often given as one of the other parts.
  if (named === 'documentation') return partOfFile(url) ?? purposeOfLink(link) ?? named;
  return named ?? partOfFile(url);
}

function* linksBelow(at: Cursor, name: string, depth: number): Generator<SiteLink> {
  const url = typeof at.value === 'string' && ADDRESS.test(at.value) ? at.text()?.value : undefined;
  const part = url && partOf(name, url);
  if (url && part) yield { part, url };
  if (depth >= DEEPEST || typeof at.value !== 'object' || Object.keys(at.value ?? {}).length > MOST_CHILDREN) return;
  // An item in a list of links says what it is in a member.
  const label = /^\d+$/.test(at.key) ? asText(at.get('rel', 'name', 'title', 'type').value) : undefined;
  for (const child of [...at.members(), ...at.items()]) {
    const own = asWords(child.key);
    if (NO_LINKS.test(own)) continue;
    const outer = label ? asWords(label) : name;
    const isOfOuter = UNNAMED.test(own) || (/^doc/.test(own) && purposeOfWords(asLinkWords(outer)) !== undefined);
    yield* linksBelow(child, isOfOuter ? outer : own.replace(SUFFIX, ''), depth + 1);
  }
}

export const siteLinksIn = (root: Cursor): SiteLink[] => [...linksBelow(root, asWords(root.key), 0)];
