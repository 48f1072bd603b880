import tailwindcss from '@tailwindcss/vite';
import { defineConfig } from 'astro/config';

/** Astro only renders. src/server is the front door, and owns caching, limits, headers and the origin check. */
const renderOnly = {
  name: 'render-only',
  hooks: {
    'astro:config:done': ({ setAdapter }) =>
      setAdapter({
        name: 'render-only',
        entrypointResolution: 'auto',
        serverEntrypoint: new URL('src/server/astro-entry.ts', import.meta.url),
        supportedAstroFeatures: { serverOutput: 'stable', sharpImageService: 'stable' },
      }),
  },
};

export default defineConfig({
  output: 'server',
  adapter: renderOnly,
  security: { checkOrigin: false },
  session: false,
  devToolbar: { enabled: false },
  image: { service: { entrypoint: 'astro/assets/services/noop' } },
  // The content security policy allows nothing inline.
  build: { inlineStylesheets: 'never' },
  vite: { plugins: [tailwindcss()], build: { assetsInlineLimit: 0 }, ssr: { noExternal: true } },
});
