// Pasted content: previewed first, and stored only when the visitor asks.
import type { DocumentRecord } from '../../document/record.ts';
import { inspect } from '../../formats/inspect.ts';
import type { Inspection } from '../../formats/inspection.ts';
import { findSecret, recognisableSecret, secretInFile } from '../../json/secrets.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { Problem } from '../../runtime/problem.ts';
import { clipped } from '../../words/text.ts';
import type { App } from '../app.ts';
import { assembleCard, type AssemblyOptions } from './assemble.ts';
import { type Content, readContent, refuseUnknown, suppliedDocument } from './read-content.ts';
import { saveDocument } from './save.ts';

/** Says what and where, if this content may not be stored. */
export async function secretIn({ parsed }: Content, { origin, sources }: DocumentRecord): Promise<string | undefined> {
  await yieldToEventLoop();
  const found = findSecret(parsed.value) ?? recognisableSecret(parsed.text);
  if (found) return found;
  // What a pasted card links to was published by its server, and was not pasted.
  for (const { id, bytes } of sources.filter((source) => origin === 'supplied' || source.id === 'card')) {
    await yieldToEventLoop();
    const secret = secretInFile(bytes);
    if (secret) return `${secret} in the source "${clipped(id, 60)}"`;
  }
  return undefined;
}

export async function openContent(
  app: App,
  client: string,
  content: Content,
  options?: AssemblyOptions,
): Promise<DocumentRecord> {
  app.limits.chargeClient(client);
  if (content.is.kind === 'card') return app.limits.inFlight(client, () => assembleCard(app, content, options));
  await yieldToEventLoop();
  const record = suppliedDocument(content) ?? refuseUnknown(content);
  await yieldToEventLoop();
  return record;
}

export async function saveContent(
  app: App,
  client: string,
  input: Uint8Array | string,
  options?: AssemblyOptions,
): Promise<DocumentRecord> {
  await yieldToEventLoop();
  const content = readContent(input);
  const record = await openContent(app, client, content, options);
  const secret = await secretIn(content, record);
  if (secret)
    throw new Problem(
      'holds_secret',
      `It holds ${secret}, so nothing was stored. Take that out, and revoke it if it is real.`,
    );
  await yieldToEventLoop();
  await saveDocument(app, record);
  return record;
}

export async function inspectContent(app: App, client: string, { parsed }: Content): Promise<Inspection> {
  app.limits.chargeClient(client);
  return app.limits.inFlight(client, () => inspect(parsed, app.now()));
}
