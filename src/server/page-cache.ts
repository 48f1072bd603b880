// Finished pages, in front of Astro. A page says that it may be kept by setting a public Cache-Control.
import { LRUCache } from 'lru-cache';
import type { App } from '../app/app.ts';
import type { Encoded } from './answer.ts';

/** Short, because another process may remove a document; with a browser's 30 seconds it stays within a minute. */
const KEPT_MS = 5000;

export function createPageCache(app: App) {
  const pages = new LRUCache<string, { page: Encoded; revision: number }>({
    ttl: KEPT_MS,
    maxSize: 16 * 1024 * 1024,
    sizeCalculation: ({ page }, key) => page.body.buffer.byteLength + key.length + 1024,
  });
  const rendering = new Map<string, Promise<Encoded>>();
  const isPublic = ({ status, headers }: Encoded) => status === 200 && headers['cache-control']?.startsWith('public');

  return {
    find(key: string): Encoded | undefined {
      const kept = pages.get(key);
      return kept?.revision === app.revision ? kept.page : undefined;
    },

    /** Simultaneous requests for one page share one rendering. */
    async fill(key: string, render: () => Promise<Encoded>): Promise<Encoded> {
      const underWay = rendering.get(key);
      if (underWay) return underWay.then((shared) => (isPublic(shared) ? shared : render()));
      const { revision } = app;
      const started = render().finally(() => rendering.delete(key));
      rendering.set(key, started);
      const page = await started;
      if (isPublic(page)) pages.set(key, { page, revision });
      return page;
    },
  };
}
