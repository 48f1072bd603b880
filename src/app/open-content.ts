// Pasted content: previewed first, and stored only when the visitor asks.
import { breathe } from '../model/breathe.ts';
import type { Opened } from '../model/opened.ts';
import { Problem } from '../model/problem.ts';
import type { Inspection } from '../model/results.ts';
import { findSecret, recognisableSecret } from '../model/secrets.ts';
import { inspect } from '../review/inspect/inspect.ts';
import type { App } from './app.ts';
import { assembleCard } from './assembly.ts';
import { type Content, readContent, refuseUnknown, suppliedDocument } from './content.ts';
import { keep } from './keep.ts';

/** Says what and where, if this content may not be stored. */
export function secretIn({ parsed }: Content, { sources }: Opened): string | undefined {
  const texts = [
    parsed.text,
    ...sources.filter(({ id }) => id === 'card').map(({ bytes }) => Buffer.from(bytes).toString()),
  ];
  return findSecret(parsed.value) ?? texts.map(recognisableSecret).find(Boolean);
}

export async function openContent(app: App, client: string, content: Content): Promise<Opened> {
  app.limits.chargeClient(client);
  if (content.is.kind === 'card') return app.limits.inFlight(client, () => assembleCard(app, content));
  await breathe();
  const opened = suppliedDocument(content) ?? refuseUnknown(content);
  await breathe();
  return opened;
}

export async function keepContent(app: App, client: string, input: Uint8Array | string): Promise<Opened> {
  await breathe();
  const content = readContent(input);
  const opened = await openContent(app, client, content);
  const secret = secretIn(content, opened);
  if (secret)
    throw new Problem(
      'holds_secret',
      `It holds ${secret}, so nothing was stored. Take that out, and revoke it if it is real.`,
    );
  await breathe();
  await keep(app, opened);
  return opened;
}

export async function inspectContent(app: App, client: string, { parsed }: Content): Promise<Inspection> {
  app.limits.chargeClient(client);
  return app.limits.inFlight(client, () => inspect(parsed, app.now()));
}
