// What to show for a paste or an upload, whatever kind of document it turns out to be.
import type { DocumentView } from '../../components/document/view.ts';
import { cursorOver } from '../../document/claim.ts';
import { isThin } from '../../formats/a2a/recognise.ts';
import type { Inspection } from '../../formats/inspection.ts';
import { findSecret } from '../../json/secrets.ts';
import { isObject } from '../../json/values.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import type { App } from '../app.ts';
import { inspectContent, openContent, secretIn } from './open-content.ts';
import { type PastedInput, readPasted } from './read-pasted.ts';
import { previewOf } from './view.ts';

type Preview = { text: string; secret?: string } & (
  { inspection: Inspection } | { view: DocumentView; bytes: Uint8Array; isNameless: boolean }
);

export async function previewPaste(app: App, client: string, inputs: PastedInput[]): Promise<Preview> {
  await yieldToEventLoop();
  const content = readPasted(inputs);
  const { is, parsed, bytes } = content;
  if (is.kind === 'other' || is.kind === 'several')
    return {
      text: parsed.text,
      secret: findSecret(parsed.value),
      inspection: await inspectContent(app, client, content),
    };
  // A draft without a name is no card yet, and its author still needs to see what else it lacks.
  const isNameless = is.kind === 'unknown' && isObject(parsed.value) && !isThin(cursorOver(parsed.value));
  const record = await openContent(
    app,
    client,
    isNameless ? { ...content, is: { kind: 'card', root: '', thin: false } } : content,
  );
  const secret = await secretIn(content, record);
  await yieldToEventLoop();
  return { text: parsed.text, view: await previewOf(app, record), bytes, secret, isNameless };
}
