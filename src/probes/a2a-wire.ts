// A request to an A2A endpoint, as each version and binding spells it.
import { randomUUID } from 'node:crypto';
import { withoutTrailingSlashes } from '../addresses/web-address.ts';
import type { A2aVersion } from '../formats/a2a/endpoints.ts';
import type { JsonObject } from '../json/values.ts';
import type { Ask } from '../net/session.ts';

export interface Target {
  url: URL;
  version: A2aVersion;
  /** For the A2A-Version header: Major.Minor, as the card states it. */
  spoken: string;
  binding: 'JSONRPC' | 'HTTP+JSON';
  tenant?: string;
  /** Extensions that the card requires of every caller. */
  extensions: string[];
}

export interface Wire {
  url: URL;
  ask: Ask;
  /** The JSON-RPC id that a reply must repeat. */
  id?: string;
}

export function headersFor({ version, spoken, extensions }: Target): Record<string, string> {
  const asked = extensions
    .filter((uri) => /^[\x21-\x2b\x2d-\x7e]{1,300}$/.test(uri))
    .slice(0, 10)
    .join(', ');
  const isCurrent = version === '1.0';
  return {
    'a2a-version': spoken,
    ...(asked && { [isCurrent ? 'a2a-extensions' : 'x-a2a-extensions']: asked }),
  };
}

export function post(target: Target, url: URL, body: JsonObject): Wire {
  return {
    url,
    ask: {
      method: 'POST',
      headers: { ...headersFor(target), 'content-type': 'application/json' },
      body: JSON.stringify(body),
    },
  };
}

export function rpc(target: Target, method: string, params: JsonObject): Wire {
  const id = randomUUID();
  const tenant = target.version === '1.0' ? target.tenant : undefined;
  return { ...post(target, target.url, { jsonrpc: '2.0', id, method, params: { ...params, tenant } }), id };
}

export function restUrl({ url, version, tenant }: Target, path: string): URL {
  const tenantPrefix = tenant ? `/${encodeURIComponent(tenant)}` : '';
  const prefix = version === '1.0' ? tenantPrefix : '/v1';
  return Object.assign(new URL(url), { pathname: withoutTrailingSlashes(url.pathname) + prefix + path });
}
