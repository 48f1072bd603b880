// Built by Astro, not by the server's bundler: the one export through which pages are rendered.
import { createApp } from 'astro/app/entrypoint';

const [whole, inPieces] = [createApp({ streaming: false }), createApp({ streaming: true })];

export function render(request: Request, locals: App.Locals, isSmall: boolean): Promise<Response> {
  const site = isSmall ? whole : inPieces;
  const routeData = site.match(request);
  // Astro adds routes of its own, such as one that fetches images, and would show its error page to anyone who asked.
  const isOurPage = routeData?.origin === 'project' && routeData.route !== '/500';
  return isOurPage
    ? site.render(request, { locals, routeData })
    : site.render(new Request('http://localhost/404'), { locals });
}
