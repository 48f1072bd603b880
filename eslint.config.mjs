import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/**
 * The folders of src/, from the lowest up. A folder may import from earlier rows and never from later ones.
 * Folders in one row may import each other.
 */
const LAYERS = [
  ['runtime', 'json', 'words', 'addresses'],
  ['crypto', 'quantities', 'prose'],
  ['document'],
  ['topics'],
  ['presentation'],
  ['formats'],
  ['checks', 'changes', 'comparison'],
  ['components'],
  ['net', 'store'],
  ['probes'],
  ['pipeline'],
  ['app'],
  ['mcp'],
  ['server', 'pages'],
  ['cli', 'library'],
];

const importDirections = LAYERS.slice(0, -1).map((folders, index) => {
  const later = LAYERS.slice(index + 1).flat();
  const message = `src/${folders.join(', src/')} may not import from: ${later.join(', ')}.`;
  return {
    files: folders.map((folder) => `src/${folder}/**`),
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex: `^(\\.\\./)+(${later.join('|')})/`, message }] }],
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
