// Where each platform keeps an agent's card, given the endpoint that it hands out.
import { unescape } from 'node:querystring';
import { atPath } from './typed-address.ts';
import { withoutTrailingSlashes } from './web-address.ts';

interface Layout {
  platform: string;
  endpoint: RegExp;
  /** The card's path, as a replacement for the part of the endpoint's path that matched. */
  card: string;
  /** A parameter that carries the first captured part. */
  parameter?: string;
  /** Another agent's card may stand there, so it counts only if it names the endpoint. */
  isShared?: boolean;
  /** It is an ordinary well-known folder, so it is tried with the usual places. */
  isUsual?: boolean;
}

/** The likelier come first, since the limit on requests may cut off the last. */
const LAYOUTS: Layout[] = [
  { platform: 'Google ADK', endpoint: /\/[^/]+$/, card: '/.well-known/agent-card.json', isShared: true, isUsual: true },
  { platform: 'Mastra', endpoint: /\/a2a\/([^/]+)$/, card: '/.well-known/$1/agent-card.json' },
  {
    platform: 'LangGraph',
    endpoint: /\/a2a\/([^/]+)$/,
    card: '/.well-known/agent-card.json',
    parameter: 'assistant_id',
    isShared: true,
  },
  { platform: 'Vertex AI', endpoint: /$/, card: '/v1/card' },
  { platform: 'Microsoft Foundry', endpoint: /$/, card: '/agentCard/v1.0' },
];

export type PlatformPlace = { url: URL } & Pick<Layout, 'isShared' | 'isUsual'>;

export function platformPlaces(address: URL): PlatformPlace[] {
  const path = withoutTrailingSlashes(address.pathname);
  return LAYOUTS.flatMap(({ endpoint, card, parameter, isShared, isUsual }) => {
    const [matched, id = ''] = endpoint.exec(path) ?? [];
    if (matched === undefined) return [];
    const url = atPath(address, path.replace(endpoint, card));
    if (parameter) url.searchParams.set(parameter, unescape(id));
    return [{ url, isShared, isUsual }];
  });
}
