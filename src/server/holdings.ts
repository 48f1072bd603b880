import { getOrMake } from '../runtime/get-or-make.ts';

interface Holding {
  /** Says how much it holds now. This also counts as a sign of life. */
  resize: (size: number) => void;
  release: () => void;
}

/**
 * Bounds what each client makes this process hold. Past `most`, that client's holdings are dropped, beginning with the
 * one that has been idle longest. What has stalled then makes room for what is new, and no other client is touched.
 */
export function createHoldings(most: number) {
  const clients = new Map<string, { total: number; sizes: Map<() => void, number> }>();

  return function hold(client: string, onDrop: () => void): Holding {
    let isHeld = true;
    function record(size: number) {
      const own = getOrMake(clients, client, () => ({ total: 0, sizes: new Map<() => void, number>() }));
      own.total += size - (own.sizes.get(drop) ?? 0);
      own.sizes.delete(drop);
      if (size > 0) own.sizes.set(drop, size);
      if (own.sizes.size === 0) clients.delete(client);
      return own;
    }
    function release(): void {
      isHeld = false;
      record(0);
    }
    function drop(): void {
      release();
      onDrop();
    }
    function resize(size: number): void {
      if (!isHeld) return;
      const own = record(size);
      for (const dropIdlest of own.sizes.keys()) {
        if (own.total <= most) break;
        dropIdlest();
      }
    }
    return { resize, release };
  };
}
