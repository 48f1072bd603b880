import { Problem } from '../runtime/problem.ts';
import type { Route } from './route.ts';

export interface Match {
  routes: Route[];
  params: Record<string, string>;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new Problem('bad_request', 'The path holds a % that is not followed by valid UTF-8 in hex.');
  }
}

/** Finds the routes for a path, one for each method that it takes. */
export function createRouter(all: Route[]): (path: string) => Match | undefined {
  const table = [...Map.groupBy(all, ({ path }) => path)].map(([path, routes]) => ({
    pattern: new RegExp(`^${path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
    routes,
  }));
  return (path) => {
    for (const { pattern, routes } of table) {
      const match = pattern.exec(path);
      if (match)
        return {
          routes,
          params: Object.fromEntries(Object.entries(match.groups ?? {}).map(([name, part]) => [name, decoded(part)])),
        };
    }
    return undefined;
  };
}
