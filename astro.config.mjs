import { fileURLToPath } from 'node:url';
import node from '@astrojs/node';
import tailwindcss from '@tailwindcss/vite';
import { defineConfig } from 'astro/config';

/** These are further entries of the server build, so they share one copy of each module with the pages. */
const otherEntries = {
  name: 'other-entries',
  applyToEnvironment: ({ name }) => name === 'ssr',
  buildStart() {
    this.emitFile({ type: 'chunk', id: 'src/cli/main.ts', fileName: 'cli.mjs' });
    this.emitFile({ type: 'chunk', id: 'src/json/yaml-thread.ts', fileName: 'yaml-thread.mjs' });
    this.emitFile({ type: 'chunk', id: 'src/library/index.ts', fileName: 'library.mjs', preserveSignature: 'strict' });
  },
};

/** What `astro build` needs and `astro dev` does not. Every library is bundled, so dist/ needs no node_modules. */
const production = {
  name: 'production',
  hooks: {
    'astro:config:setup'({ command, updateConfig }) {
      if (command !== 'build') return;
      updateConfig({
        logger: { entrypoint: './src/server/astro-log.ts' },
        vite: { plugins: [otherEntries], ssr: { noExternal: true } },
      });
    },
  },
};

/** The middleware lists the endpoints by their files, and Astro reloads it for an edit but not for a new file. */
const development = {
  name: 'development',
  hooks: {
    'astro:server:setup'({ server: { watcher } }) {
      const middleware = fileURLToPath(new URL('src/middleware.ts', import.meta.url));
      const reload = (file) => file.endsWith('.ts') && watcher.emit('change', middleware);
      watcher.on('add', reload).on('unlink', reload);
    },
  },
};

const { HOST, PORT } = process.env;

export default defineConfig({
  output: 'server',
  adapter: node({
    mode: 'middleware',
    // A page is rendered whole before any of it is sent, so one that throws is a 500 and never a cut 200.
    experimentalDisableStreaming: true,
    // The middleware holds every body to its limit, and answers 413 where the adapter would drop the connection.
    bodySizeLimit: 0,
  }),
  integrations: [production, development],
  server: ({ command }) => (command === 'dev' ? { host: HOST || '127.0.0.1', port: Number(PORT || 4321) } : {}),
  cache: { provider: { entrypoint: './src/server/page-cache.ts' } },
  security: {
    // Astro's check cannot know the public origin, and would close the API to other sites. The middleware has its own.
    checkOrigin: false,
    csp: {
      directives: [
        "default-src 'none'",
        "img-src 'self'",
        "connect-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
      ],
    },
  },
  session: false,
  devToolbar: { enabled: false },
  markdown: { syntaxHighlight: false },
  image: { service: { entrypoint: 'astro/assets/services/noop' } },
  // Styles and scripts stay files, which a browser fetches once for all pages.
  build: { inlineStylesheets: 'never' },
  vite: {
    plugins: [tailwindcss()],
    build: {
      assetsInlineLimit: 0,
      // `agentdoc check` loads some modules late so that it starts quickly, though the pages load them at once.
      rolldownOptions: { checks: { ineffectiveDynamicImport: false } },
    },
    server: { strictPort: true },
  },
});
