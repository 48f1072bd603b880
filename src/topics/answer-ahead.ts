// Pages, rows, diffs and lint ask for answers without waiting. For a large document that would hold up every other
// request, so its answers are first worked out here, in steps.
import { citationsOf } from '../document/citations.ts';
import type { DocumentRecord } from '../document/record.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { answerOf, readerOf } from './answer.ts';
import { TOPICS } from './index.ts';

/** In characters of JSON. A smaller document's answers take a few milliseconds, and may never be asked for. */
const LARGE = 200_000;

export async function withAnswersAhead<Held extends Pick<DocumentRecord, 'doc' | 'json'>>(record: Held): Promise<Held> {
  const { doc, json } = record;
  if (json.length < LARGE) return record;
  await yieldToEventLoop();
  citationsOf(doc)('');
  for (const topic of TOPICS) {
    const steps = topic.readAhead?.(readerOf(doc));
    while (steps?.next().done === false) await yieldToEventLoop();
    await yieldToEventLoop();
    answerOf(doc, topic);
  }
  await yieldToEventLoop();
  return record;
}
