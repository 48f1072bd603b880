// Astro builds the pages; esbuild builds the server and command line around them. dist/ needs no node_modules.
import { build as buildPages } from 'astro';
import { build as bundle } from 'esbuild';

await buildPages({ logLevel: 'warn' });
await bundle({
  entryPoints: ['src/cli/main.ts'],
  outdir: 'dist/cli',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node24',
  mainFields: ['module', 'main'],
  // Bundled CommonJS libraries require Node's own modules.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
