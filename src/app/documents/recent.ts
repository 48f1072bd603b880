// The last document made from each address, for repeats within a minute.
import { LRUCache } from 'lru-cache';
import type { Store } from '../../store/store.ts';

const REUSE_MS = 60_000;

interface Made {
  id: string;
  at: number;
}

export interface Recent {
  find(key: string): Promise<Made | undefined>;
  note(key: string, id: string): Promise<void>;
}

export function recentInMemory(now: () => Date): Recent {
  const made = new LRUCache<string, Made>({ maxSize: 4 * 1024 * 1024, sizeCalculation: (_, key) => key.length + 200 });
  return {
    find(key) {
      const last = made.get(key);
      return Promise.resolve(last && now().getTime() - last.at < REUSE_MS ? last : undefined);
    },
    note(key, id) {
      made.set(key, { id, at: now().getTime() });
      return Promise.resolve();
    },
  };
}

/** For several instances, where a repeat may reach another one. */
export const recentInStore = ({ expiringEntries }: Store, now: () => Date): Recent => ({
  async find(key) {
    const last = await expiringEntries.recall(`recent ${key}`, now());
    return last === undefined ? undefined : (JSON.parse(last) as Made);
  },
  note(key, id) {
    const at = now().getTime();
    return expiringEntries.replace(`recent ${key}`, JSON.stringify({ id, at }), new Date(at + REUSE_MS), new Date(at));
  },
});
