// Writes the library's type declarations into dist/, with no import of anything outside that folder.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import ts from 'typescript';
import { createAuxiliaryTypeStore, printNode, zodToTs } from 'zod-to-ts';
import { SCHEMAS } from '../src/library/types.ts';

const auxiliaryTypeStore = createAuxiliaryTypeStore();
const exported = Object.entries(SCHEMAS).map(
  ([name, schema]) => `export type ${name} = ${printNode(zodToTs(schema, { auxiliaryTypeStore }).node)};`,
);
const auxiliary = [...auxiliaryTypeStore.definitions.values()].map(({ node }) => printNode(node));
const { outputText } = ts.transpileDeclaration(readFileSync('src/library/index.ts', 'utf8'), {});

mkdirSync('dist/types', { recursive: true });
writeFileSync('dist/types/types.d.ts', [...auxiliary, ...exported, 'export {};\n'].join('\n\n'));
writeFileSync('dist/types/index.d.ts', outputText.replaceAll('./types.ts', './types.js'));
