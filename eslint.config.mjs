import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const CORE = ['signatures', 'net', 'samples', 'dialects', 'gather', 'assemble', 'review', 'store'];

/** What each folder of src/ may import, besides itself and model. */
const MAY_IMPORT = {
  model: [],
  signatures: [],
  net: [],
  samples: [],
  dialects: [],
  gather: ['net', 'signatures', 'dialects'],
  assemble: ['dialects'],
  review: ['signatures', 'dialects'],
  store: [],
  app: CORE,
  components: [],
  pages: ['app', 'components'],
  mcp: ['app'],
  server: ['app', 'mcp'],
  cli: ['app', 'server'],
};

const importDirections = Object.entries(MAY_IMPORT).map(([layer, allowed]) => {
  const barred = Object.keys(MAY_IMPORT).filter((other) => ![layer, 'model', ...allowed].includes(other));
  const message = `src/${layer} may import only: ${['model', ...allowed].join(', ')}.`;
  return {
    files: [`src/${layer}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex: `^(\\.\\./)+(${barred.join('|')})/`, message }] }],
    },
  };
});

export default defineConfig(
  { ignores: ['dist', '.astro', 'data'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['**/*.ts', '**/*.astro'], extends: [ts.configs.strict] },
  {
    files: ['src/**/*.ts'],
    ignores: ['**/*.astro/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  astro.configs.recommended,
  importDirections,
);
