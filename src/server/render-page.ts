import { createApp } from 'astro/app/entrypoint';

/** Renders a page of the current site in this process, with no socket. */
export const renderPage = (path: string, locals: Partial<App.Locals> = {}): Promise<Response> =>
  createApp({ streaming: false }).render(new Request(`http://localhost${path}`), {
    locals,
    clientAddress: '127.0.0.1',
  });
