import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { readContent } from '../app/documents/read-content.ts';
import { draftFromCard, isSameKind, makeKey, signContent, withKey } from '../app/publishing/own-files.ts';
import { droppedBySdk } from '../formats/a2a/signature/sign.ts';
import { Problem } from '../runtime/problem.ts';
import { inBrief } from '../topics/topic.ts';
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

/** A device such as /dev/stdout is written to, and holds nothing to keep. */
const contentOf = (file: string) =>
  statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;

export function keygen(file: string, { jwks }: { jwks?: string }): Promise<undefined> {
  const { isNew, nkey, jwk } = makeKey(file);
  say(
    `${isNew ? `Wrote a new private key to ${file}. Keep it secret.` : `${file} already holds a key, which was kept.`} As an nkey, its public half is ${nkey}.`,
  );
  const keySet = withKey(jwks ? contentOf(jwks) : undefined, jwk, jwks ?? '');
  if (keySet && jwks) mkdirSync(dirname(jwks), { recursive: true });
  if (keySet) writeOutput(pretty(keySet), jwks);
  if (jwks) say(keySet ? `Added its public half to ${jwks}.` : `${jwks} already holds its public half.`);
  return Promise.resolve(undefined);
}

export async function sign(
  file: string,
  { key, jku, out }: { key: string; jku?: string; out?: string },
): Promise<undefined> {
  const content = readContent(await readInput(file));
  const { signed, digest } = signContent(content, String(await readInput(key)), jku, new Date());
  const existing = out ? contentOf(out) : undefined;
  if (existing?.length && !isSameKind(existing, content))
    throw new Problem('bad_request', `${out ?? ''} holds something else, and it was left as it is. Name another file.`);
  writeOutput(pretty(signed), out);
  if (digest) say(`For the card's terms extension, the digest of these terms is ${digest}`);
  const dropped = content.is.kind === 'card' ? droppedBySdk(signed) : [];
  if (dropped.length > 0) {
    say(
      `An A2A SDK that loads this card drops ${inBrief(
        dropped.map((text) => ({ text })),
        ', ',
      )}. Serve the file as it is, or move those members into an extension's params.`,
    );
  }
}
