import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

const LINES = [
  ['{ identity: { name: card.get("name").text() } }', true],
  ['{ sells: { offerings: [{ id: card.get("id").text(), state: word("declared") }] } }', true],
  ['{ identity: { name: "Tide Clerk" } }', false],
  ['{ identity: { name: card.get("name").text()?.value } }', false],
  ['{ identity: { name: word("Tide Clerk") } }', false],
  ['{ identity: { name: { value: "A", source: card.source, pointer: "", takes: [], restated: false } } }', false],
  ['{ identity: { contact: [{ name: "email", value: "a@a.test" }] } }', false],
  ['{ handling: { retention_max_days: 30 } }', false],
  ['{ handling: { retention_max_days: card.get("days").text() } }', false],
  ['{ handling: { processed_in: ["eu"] } }', false],
  ['{ sells: { offerings: [{ price: { per_task: 0 } }] } }', false],
  ['{ triggers: { sets_own: false } }', false],
];

test('an uncited fact does not compile, and a cited one does', () => {
  const path = fileURLToPath(new URL('../../src/document/snippet.ts', import.meta.url));
  const text = [
    'import type { Cursor } from "./claim.ts"; import { type Claims, word } from "./draft.ts"; declare const card: Cursor;',
    ...LINES.map(([claims], index) => `export const claims${index}: Claims = ${claims};`),
  ].join('\n');
  const options = {
    strict: true,
    noEmit: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.NodeNext,
    allowImportingTsExtensions: true,
    types: [],
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === path ? text : ts.sys.readFile(name));
  const program = ts.createProgram([path], options, host);
  const snippet = program.getSourceFile(path);

  const refused = ts
    .getPreEmitDiagnostics(program, snippet)
    .map(({ start }) => snippet.getLineAndCharacterOfPosition(start).line);
  expect(LINES.map(([claims], index) => [claims, !refused.includes(index + 1)])).toEqual(LINES);
  expect(refused).not.toContain(0);
});
