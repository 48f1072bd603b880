// What to show for a paste or an upload, whatever kind of document it turns out to be.
import { breathe } from '../model/breathe.ts';
import type { Inspection } from '../model/results.ts';
import type { DocumentView } from '../model/view.ts';
import type { App } from './app.ts';
import { readPasted } from './content.ts';
import { inspectContent, openContent, secretIn } from './open-content.ts';
import { previewOf } from './view.ts';

type Preview = { inspection: Inspection } | { view: DocumentView; bytes: Uint8Array; secret?: string };

export async function previewPaste(app: App, client: string, inputs: Uint8Array[]): Promise<Preview> {
  await breathe();
  const content = readPasted(inputs);
  if (!['card', 'agentdoc', 'bundle', 'unknown'].includes(content.is.kind))
    return { inspection: await inspectContent(app, client, content) };
  const opened = await openContent(app, client, content);
  const secret = secretIn(content, opened);
  await breathe();
  return { view: await previewOf(app, opened), bytes: content.bytes, secret };
}
