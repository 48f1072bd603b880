import { readFileSync } from 'node:fs';
import { type Claim, Cursor, firstOfEach } from '../../document/claim.ts';
import { KINDS, type Source, timestamp } from '../../document/evidence.ts';
import { parseJson } from '../../json/parse.ts';
import { valueAt } from '../../json/pointer.ts';
import { asText, objectsIn } from '../../json/values.ts';
import { isMiss } from '../../net/retrieve.ts';
import {
  combineAll,
  type Findings,
  follow,
  type GatherContext,
  sourceOf,
  tooManyLinks,
  unreadOf,
} from '../../pipeline/context.ts';
import { getOrMake } from '../../runtime/get-or-make.ts';
import { ASSEMBLY_LIMIT, SOURCE_LIMIT } from '../../runtime/limits.ts';
import { packagePath } from '../../runtime/package-files.ts';
import type { A2aVersion, Endpoint } from '../a2a/endpoints.ts';

const REGISTRY = 'https://agentroles.ai/interfaces/';
const ownLists = new Map<A2aVersion, Source>();

/** Our own list of A2A's operations, which the site serves at this same path. */
function readOwnList(version: A2aVersion): Source {
  const file = `a2a-${version}.json`;
  const bytes = readFileSync(packagePath('content', 'interfaces', file));
  const read = { bytes, parsed: parseJson(bytes, SOURCE_LIMIT), at: new Date(0) };
  return sourceOf('iface-a2a', KINDS.interface, read, { url: `/interfaces/${file}`, published_by: 'the assembler' });
}

export function a2aInterface(
  context: GatherContext,
  card: Source,
  { address, a2a }: Endpoint,
  publicUrl = '',
): Findings {
  if (!a2a) return {};
  const list = getOrMake(ownLists, a2a.version, () => readOwnList(a2a.version));
  const definition = {
    ...list,
    entry: { ...list.entry, url: publicUrl + (list.entry.url ?? ''), fetched_at: timestamp(context.now()) },
  };
  return { sources: [definition], interfaces: [{ declaredIn: card, declaredAs: address, isA2a: true, definition }] };
}

/** The interfaces that a Descriptor declares, each once, by name or by address. */
export function declaredInterfaces(descriptor: Source): Claim<string>[] {
  const declared = Cursor.over(descriptor)
    .get('interfaces')
    .each()
    .flatMap((one) => one.text() ?? one.get('url', 'name').text() ?? []);
  return firstOfEach(declared);
}

async function resolveInterface(
  context: GatherContext,
  id: string,
  declaredIn: Source,
  declaredAs: Claim<string>,
): Promise<Findings> {
  const name = declaredAs.value;
  const link = /^[a-z\d][\w.-]*$/i.test(name) ? `${REGISTRY}${name}.json` : name;
  const result = await follow(context, 'Interface definition', link, { cached: true });
  if (isMiss(result) || !objectsIn(valueAt(result.parsed.value, '/exchanges')).some(({ id: name }) => asText(name))) {
    const why = isMiss(result) ? result.why : 'It lists no exchanges.';
    return {
      interfaces: [{ declaredIn, declaredAs }],
      unread: [unreadOf(KINDS.interface, link, why, [`asked.${name}`])],
    };
  }
  const definition = sourceOf(id, KINDS.interface, result, { link, linked_by: declaredIn.id });
  return { sources: [definition], interfaces: [{ declaredIn, declaredAs, definition }] };
}

const interfaceId = (name: string, index: number) =>
  /^interface-[a-z]{1,30}$/.test(name) ? name.replace('interface', 'iface') : `iface-${index + 1}`;

export function resolveInterfaces(
  context: GatherContext,
  declaredIn: Source,
  declared: Claim<string>[],
): Promise<Required<Findings>> {
  const unasked = declared.slice(ASSEMBLY_LIMIT.requests);
  return combineAll([
    ...declared
      .slice(0, ASSEMBLY_LIMIT.requests)
      .map((name, index) => resolveInterface(context, interfaceId(name.value, index), declaredIn, name)),
    { interfaces: unasked.map((declaredAs) => ({ declaredIn, declaredAs })) },
    tooManyLinks(KINDS.interface, unasked.length),
  ]);
}
