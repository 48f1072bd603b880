import { existsSync } from 'node:fs';
import { readContent } from '../app/documents/read-content.ts';
import { draftFromCard, makeKey, signContent } from '../app/publishing/own-files.ts';
import { Problem } from '../runtime/problem.ts';
import { pretty, readInput, say, writeOutput } from './terminal.ts';
import { isAddress, openTyped, withApp } from './workspace.ts';

async function readCard(input: string): Promise<Uint8Array> {
  if (!isAddress(input)) return readInput(input);
  const { sources } = await withApp((app) => openTyped(app, input, { probing: 'none', readSite: false }));
  const card = sources.find(({ id }) => id === 'card');
  if (!card) throw new Problem('no_card', 'That address serves no card to draft from.');
  return card.bytes;
}

export async function init(input: string, { out }: { out?: string }): Promise<undefined> {
  if (out && existsSync(out))
    throw new Problem(
      'bad_request',
      `${out} already exists, and a draft would replace what you wrote there. Name another file.`,
    );
  const { descriptor, todo } = draftFromCard(readContent(await readCard(input)));
  writeOutput(pretty(descriptor), out);
  say('A Descriptor also needs these, which the card does not say:', ...todo.map((member) => `  ${member}`));
}

export function keygen(file: string): Promise<undefined> {
  const { nkey, keys } = makeKey(file);
  writeOutput(pretty({ keys }));
  say(`Wrote the private key to ${file}. Keep it secret. As an nkey, its public half is ${nkey}.`);
  return Promise.resolve(undefined);
}

export async function sign(
  file: string,
  { key, jku, out }: { key: string; jku?: string; out?: string },
): Promise<undefined> {
  const { signed, digest } = signContent(
    readContent(await readInput(file)),
    String(await readInput(key)),
    jku,
    new Date(),
  );
  writeOutput(pretty(signed), out);
  if (digest) say(`For the card's terms extension, the digest of these terms is ${digest}`);
}
