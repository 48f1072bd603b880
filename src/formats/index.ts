// Each folder here holds all that is known of one source format: how to recognise it, what it links to, how it is
// verified, what it claims, its lint and its labels. The files beside this one ask every format in turn.
import { type KeyLoader, UNSIGNED, type Verdict } from '../crypto/verdict.ts';
import { type Cursor, cursorOver } from '../document/claim.ts';
import { CARD } from '../document/evidence.ts';
import type { Parsed } from '../json/parse.ts';
import type { JsonObject } from '../json/values.ts';
import { a2aCard } from './a2a/index.ts';
import { rootOfCard } from './a2a/recognise.ts';
import { apiCatalog } from './api-catalog/index.ts';
import { dataUse } from './data-use/index.ts';
import { descriptor } from './descriptor/index.ts';
import { eidos } from './eidos/index.ts';
import { evaluation } from './evaluation/index.ts';
import type { Format, ItemList, SourceKind } from './format.ts';
import { httpChallenge } from './http-challenge/index.ts';
import { interfaceDefinition } from './interface-definition/index.ts';
import { keySet } from './key-set/index.ts';
import { lake } from './lake/index.ts';
import { mcp } from './mcp/index.ts';
import { oauthMetadata } from './oauth-metadata/index.ts';
import { openApi } from './openapi/index.ts';
import { registration } from './registration/index.ts';
import { reputation } from './reputation/index.ts';
import { terms } from './terms/index.ts';
import { webPage } from './web-page/index.ts';
import { workSamples } from './work-samples/index.ts';
import { x402 } from './x402/index.ts';

/** Where two formats speak to one member, the earlier stands. The earlier one's links are also followed first. */
export const FORMATS: Format[] = [
  descriptor,
  a2aCard,
  keySet,
  eidos,
  lake,
  terms,
  dataUse,
  workSamples,
  interfaceDefinition,
  reputation,
  evaluation,
  registration,
  ...mcp,
  openApi,
  oauthMetadata,
  httpChallenge,
  ...x402,
  apiCatalog,
  webPage,
];

const SOURCE_KINDS = new Map(FORMATS.flatMap(({ source }) => (source ? [[source.kind, source] as const] : [])));

export const sourceKindOf = (kind: string): SourceKind | undefined => SOURCE_KINDS.get(kind);

const ITEM_LISTS = new Map(FORMATS.flatMap(({ itemLists = {} }) => Object.entries(itemLists)));

/** The list that a format has declared at the start of this path, if there is one. */
export const itemListAt = (keys: string[]): ItemList | undefined => ITEM_LISTS.get(keys.slice(0, 2).join('.'));

export const cardKeyOf = (card: Cursor): JsonObject | undefined =>
  FORMATS.map(({ cardKey }) => cardKey?.(card)).find(Boolean);

export async function verifySource(kind: string, parsed: Parsed, loadKeys: KeyLoader, now: Date): Promise<Verdict> {
  const onlyKey = kind === CARD ? cardKeyOf(cursorOver(parsed.value, rootOfCard(parsed.value))) : undefined;
  return (await sourceKindOf(kind)?.verify?.(parsed, { loadKeys, now, onlyKey })) ?? UNSIGNED;
}
