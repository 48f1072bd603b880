// What to show for a paste or an upload, whatever kind of document it turns out to be.
import type { DocumentView } from '../../components/document/view.ts';
import type { Inspection } from '../../formats/inspection.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import type { App } from '../app.ts';
import { inspectContent, openContent, secretIn } from './open-content.ts';
import { readPasted } from './read-content.ts';
import { previewOf } from './view.ts';

type Preview = { inspection: Inspection } | { view: DocumentView; bytes: Uint8Array; secret?: string };

export async function previewPaste(app: App, client: string, inputs: Uint8Array[]): Promise<Preview> {
  await yieldToEventLoop();
  const content = readPasted(inputs);
  if (!['card', 'agentdoc', 'bundle', 'unknown'].includes(content.is.kind))
    return { inspection: await inspectContent(app, client, content) };
  const record = await openContent(app, client, content);
  const secret = secretIn(content, record);
  await yieldToEventLoop();
  return { view: await previewOf(app, record), bytes: content.bytes, secret };
}
