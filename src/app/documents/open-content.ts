// Pasted content: previewed first, and stored only when the visitor asks.
import type { DocumentRecord } from '../../document/record.ts';
import { inspect } from '../../formats/inspect.ts';
import type { Inspection } from '../../formats/inspection.ts';
import { findSecret, recognisableSecret } from '../../json/secrets.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { Problem } from '../../runtime/problem.ts';
import type { App } from '../app.ts';
import { assembleCard, type AssemblyOptions } from './assemble.ts';
import { type Content, readContent, refuseUnknown, suppliedDocument } from './read-content.ts';
import { saveDocument } from './save.ts';

/** Says what and where, if this content may not be stored. */
export function secretIn({ parsed }: Content, { sources }: DocumentRecord): string | undefined {
  const texts = [
    parsed.text,
    ...sources.filter(({ id }) => id === 'card').map(({ bytes }) => Buffer.from(bytes).toString()),
  ];
  return findSecret(parsed.value) ?? texts.map(recognisableSecret).find(Boolean);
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
  const secret = secretIn(content, record);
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
