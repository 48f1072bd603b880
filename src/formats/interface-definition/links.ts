// Where the definition of each declared interface is found.
import { type Claim, type Cursor, firstOfEach } from '../../document/claim.ts';
import type { Link } from '../../document/evidence.ts';
import { readPackageFolder } from '../../runtime/package-files.ts';
import { mainEndpoint } from '../a2a/endpoints.ts';
import type { LinkContext } from '../format.ts';

export const INTERFACE = 'interface-definition';
const REGISTRY = 'https://agentroles.ai/interfaces/';

let ownLists: Map<string, Buffer> | undefined;

/** Our own list of A2A's operations for one version, which the site serves under /interfaces/. */
export const ownList = (file: string): Buffer | undefined =>
  (ownLists ??= readPackageFolder('content', 'interfaces')).get(file);

/** A card declares A2A itself by stating an endpoint. */
export function a2aLinks(card: Cursor, { publicUrl = '' }: LinkContext): Link[] {
  const { a2a, address } = mainEndpoint(card) ?? {};
  if (!a2a || !address) return [];
  const file = `a2a-${a2a.version}.json`;
  return [{ name: 'iface-a2a', url: `${publicUrl}/interfaces/${file}`, bytes: ownList(file), about: [address] }];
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
      name: /^interface-(?!a2a$)[a-z]{1,30}$/.test(value) ? value.replace('interface', 'iface') : `iface-${index + 1}`,
      url: /^[a-z\d][\w.-]*$/i.test(value) ? `${REGISTRY}${value}.json` : value,
      isShared: true,
      affects: [`asked.${value}`],
      about: [declared],
    };
  });
