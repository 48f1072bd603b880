// Reading and writing, for every command.
import { existsSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { overLimit } from '../json/parse.ts';
import { escapeUnit } from '../json/values.ts';
import { REQUEST_BYTES, sizeInWords } from '../runtime/limits.ts';
import { Problem } from '../runtime/problem.ts';
import type { Progress } from '../runtime/progress.ts';
import { escapeInvisible } from '../words/invisible.ts';

/** An agent's words must not move the cursor, recolour the terminal or start a line of their own. */
const asText = (lines: string[]) =>
  lines.map((line) => `${escapeInvisible(line).replace(/[\t\r\n]+/g, ' ')}\n`).join('');

export const print = (...lines: string[]): void => void process.stdout.write(asText(lines));
export const say = (...lines: string[]): void => void process.stderr.write(asText(lines));

/** JSON.stringify leaves the C1 controls as they are, and some terminals obey them. */
export const pretty = (value: unknown): string =>
  `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, escapeUnit)}\n`;

/** A file is replaced whole or not at all: it may be the very one that was read. */
export function writeOutput(text: string | Uint8Array, file?: string): void {
  if (!file || file === '-') return void process.stdout.write(text);
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) return writeFileSync(file, text);
  const target = existsSync(file) ? realpathSync(file) : file;
  const draft = `${target}.${process.pid}`;
  try {
    writeFileSync(draft, text);
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new Problem('bad_request', `${file} cannot be written (${(error as NodeJS.ErrnoException).code ?? ''}).`);
  }
}

export const isFile = (input: string): boolean =>
  input === '-' || (!input.includes('://') && statSync(input, { throwIfNoEntry: false })?.isDirectory() === false);

export const isFolder = (input: string): boolean =>
  !input.includes('://') && statSync(input, { throwIfNoEntry: false })?.isDirectory() === true;

export async function readInput(file: string, most = REQUEST_BYTES): Promise<Buffer> {
  if (file === '-') return buffer(process.stdin);
  if (!isFile(file)) throw new Problem('not_found', `There is no file called ${file}.`);
  if (statSync(file).size > most) throw overLimit('the size of a file', sizeInWords(most));
  return readFileSync(file);
}

export const showProgress = process.stderr.isTTY
  ? ({ ok, what, url, outcome }: Progress) => say(`${ok ? '✓' : '·'} ${what}: ${url}: ${outcome}`)
  : undefined;
