import type { APIRoute } from 'astro';
import { readManual } from '../../app/site/manual.ts';
import { Problem } from '../../runtime/problem.ts';
import { respond, TEXT_TYPE } from '../../server/responses.ts';

export const GET: APIRoute = ({ params }) => {
  const page = readManual().pages.find(({ slug }) => slug === params.slug);
  if (!page) throw new Problem('not_found', 'The manual has no such page. They are listed at /llms.txt.');
  return respond(TEXT_TYPE, page.markdown);
};
