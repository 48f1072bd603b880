// Built by Astro, not by the server's bundler: the one export through which pages are rendered.
import { createApp } from 'astro/app/entrypoint';

// Whole pages only, so that an error half way is a 500 and never a page cut short.
const site = createApp({ streaming: false });

export const render = (request: Request, locals: App.Locals): Promise<Response> => site.render(request, { locals });
