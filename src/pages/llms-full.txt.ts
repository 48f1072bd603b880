import type { APIRoute } from 'astro';
import { readManual } from '../app/site/manual.ts';
import { respond, TEXT_TYPE } from '../server/responses.ts';

export const GET: APIRoute = () => {
  const pages = readManual().pages.map(({ markdown }) => markdown);
  return respond(TEXT_TYPE, pages.join('\n\n'));
};
