// Turns the requirements form into a line, and goes back to the page that the form was on.
import type { APIRoute } from 'astro';
import { Problem } from '../runtime/problem.ts';
import { lineFromForm } from '../topics/requirements-form.ts';

const PAGES_WITH_THE_FORM = /^\/(d\/[\da-f]{32}|compare\/[\da-f]{32}|directory)$/;

export const GET: APIRoute = ({ locals: { url }, redirect }) => {
  const to = URL.parse(url.searchParams.get('to') ?? '', url.origin);
  if (!to || !PAGES_WITH_THE_FORM.test(to.pathname))
    throw new Problem('bad_request', 'This takes the requirements form of a document, a comparison or the directory.');
  const line = lineFromForm(url.searchParams);
  if (line) to.searchParams.set('require', line);
  return redirect(to.pathname + to.search, 303);
};
