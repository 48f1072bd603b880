// Where the definition of each declared interface is found.
import { type Claim, type Cursor, firstOfEach } from '../../document/claim.ts';
import type { Link } from '../../document/evidence.ts';
import { readPackageFolder } from '../../runtime/package-files.ts';
import { mainEndpoint } from '../a2a/endpoints.ts';
import type { LinkContext } from '../format.ts';

export const INTERFACE = 'interface-definition';
const REGISTRY = 'https://agentroles.ai/interfaces/';

let ownLists: Map<string, Buffer> | undefined;

/** Our own list of a protocol's operations, which the site serves under /interfaces/. */
export const ownList = (file: string): Buffer | undefined =>
  (ownLists ??= readPackageFolder('content', 'interfaces')).get(file);

export const ownListLink = (name: string, file: string, { publicUrl = '' }: LinkContext): Link => ({
  name,
  url: `${publicUrl}/interfaces/${file}`,
  bytes: ownList(file),
});

export const A2A_LIST_ID = 'iface-a2a';

/** A card declares A2A itself by stating an endpoint. */
export function a2aLinks(card: Cursor, context: LinkContext): Link[] {
  const { a2a } = mainEndpoint(card) ?? {};
  return a2a ? [ownListLink(A2A_LIST_ID, `a2a-${a2a.version}.json`, context)] : [];
}

/** The interfaces that a Descriptor declares, each once, by name or by address. */
export function declaredInterfaces(descriptor: Cursor): Claim<string>[] {
  const declared = descriptor.get('interfaces').each();
  return firstOfEach(declared.flatMap((one) => one.text() ?? one.get('url', 'name').text() ?? []));
}

export const declaredLinks = (descriptor: Cursor): Link[] =>
  declaredInterfaces(descriptor).map((declared, index) => {
    const { value } = declared;
    return {
      name: /^interface-(?!(?:a2a|mcp)$)[a-z]{1,30}$/.test(value)
        ? value.replace('interface', 'iface')
        : `iface-${index + 1}`,
      url: /^[a-z\d][\w.-]*$/i.test(value) ? `${REGISTRY}${value}.json` : value,
      isShared: true,
      affects: [`asked.${value}`],
      about: [declared],
    };
  });
