// The endpoints in src/pages, found by their files, so that a new one is listed nowhere else.
import type { APIContext } from 'astro';
import { Problem } from '../runtime/problem.ts';
import type { Endpoint } from './endpoint.ts';

const METHODS = ['GET', 'POST'] as const;

type EndpointFile = Partial<Record<(typeof METHODS)[number] | 'ALL', Partial<Endpoint>>>;

const files = import.meta.glob<EndpointFile>(['../pages/**/*.ts', '../pages/.well-known/*.ts', '!**/_*'], {
  eager: true,
  exhaustive: true,
});

/** By Astro's route pattern, such as `/d/[id].json`. */
const ENDPOINTS = new Map(
  Object.entries(files).map(([path, file]) => [path.replace(/^\.\.\/pages|(\/index)?\.ts$/g, ''), file]),
);

export const isEndpoint = (routePattern: string): boolean => ENDPOINTS.has(routePattern);

export const describedEndpoints = () =>
  [...ENDPOINTS].flatMap(([routePattern, file]) =>
    METHODS.flatMap((method) => {
      const description = file[method]?.description;
      return description ? { routePattern, method, ...description } : [];
    }),
  );

/** Astro would render a page for any method, and answer 404 for a method that an endpoint does not take. */
export function refuseWrongMethod({ request, routePattern }: APIContext): void {
  const file = ENDPOINTS.get(routePattern);
  if (file && (file.ALL || request.method === 'OPTIONS')) return;
  const allowed = METHODS.filter((method) => !file || method in file);
  if (allowed.some((method) => method === (request.method === 'HEAD' ? 'GET' : request.method))) return;
  throw new Problem('wrong_method', `This route takes ${allowed.join(' or ')}.`, { allow: allowed.join(', ') });
}
