// The earlier readings that the next one is compared with. They are kept by id, so they hold no document's values.
import type { Baseline, Reported } from '../../changes/compare.ts';
import { advance } from '../../changes/index.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import type { App } from '../app.ts';
import { findIfStored } from '../documents/find.ts';

export interface KeptBaseline {
  id: string;
  reported?: Reported;
}

export const keptOf = (baselines: Baseline[]): KeptBaseline[] =>
  baselines.map(({ id = '', reported }) => ({ id, reported }));

/** A removed document is left out. */
export async function loadBaselines(app: App, kept: KeptBaseline[] = []) {
  const loaded = [];
  for (const { id, reported } of kept) {
    await yieldToEventLoop();
    const record = await findIfStored(app, id);
    if (record) loaded.push({ ...record, reported });
  }
  return loaded;
}

/** What the reading after this one is compared with. One that gave no document passes its own baselines on. */
export async function baselinesAfter(app: App, { id, baselines }: { id?: string; baselines?: KeptBaseline[] }) {
  const record = id ? await findIfStored(app, id) : undefined;
  return record ? keptOf((await advance(await loadBaselines(app, baselines), record)).baselines) : baselines;
}
