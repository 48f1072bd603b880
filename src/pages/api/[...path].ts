import type { APIRoute } from 'astro';
import { Problem } from '../../runtime/problem.ts';

/** A program that mistypes a route gets a problem document, not the 404 page. */
export const ALL: APIRoute = () => {
  throw new Problem('not_found', 'There is no such route. They are described at /openapi.json.');
};
