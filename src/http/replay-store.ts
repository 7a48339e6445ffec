import { HeadsignError } from '../errors.ts';
import { createTypeError, readOptions } from '../keys/arguments.ts';

/** Records the ids of accepted requests. All verifiers of a service must share one store. */
export interface ReplayStore {
  /**
   * Atomically adds `id`, and returns whether it was absent. The store must retain `id` at least
   * until `expiresAt`, a Unix time in seconds.
   */
  addIfAbsent(id: string, expiresAt: number): boolean | Promise<boolean>;
}

export interface MemoryReplayStoreOptions {
  /** The maximum number of unexpired ids. @defaultValue 500,000 */
  capacity?: number | undefined;
}

/**
 * Creates a replay store for a service that runs as one process. It never evicts an unexpired id:
 * while it contains `capacity` ids, `addIfAbsent` throws `OUT_OF_MEMORY` until ids expire.
 * @example
 * ```ts
 * const replayStore = createMemoryReplayStore();
 * ```
 */
export function createMemoryReplayStore(options?: MemoryReplayStoreOptions): ReplayStore {
  const { capacity = 500_000 } = readOptions(options, ['capacity']);
  if (typeof capacity !== 'number' || !Number.isSafeInteger(capacity) || capacity < 1) {
    throw createTypeError('capacity', 'a positive integer', capacity);
  }
  const ids = new Set<string>();
  /**
   * Keyed by `expiresAt`, rounded up to a second, so that `removeExpiredIds` does not iterate over
   * unexpired ids.
   */
  const idsByExpiry = new Map<number, string[]>();
  let lastSweep = 0;

  function removeExpiredIds(): void {
    const now = Math.floor(Date.now() / 1000);
    if (now === lastSweep) return;
    lastSweep = now;
    for (const [expiry, expiringIds] of idsByExpiry) {
      if (expiry >= now) continue;
      for (const id of expiringIds) ids.delete(id);
      idsByExpiry.delete(expiry);
    }
  }

  return {
    addIfAbsent(id, expiresAt) {
      removeExpiredIds();
      if (ids.has(id)) return false;
      if (ids.size >= capacity) {
        const message = `The replay store has reached its capacity of ${capacity} unexpired ids`;
        throw new HeadsignError('OUT_OF_MEMORY', message);
      }
      const expiry = Math.ceil(expiresAt);
      if (!idsByExpiry.get(expiry)?.push(id)) idsByExpiry.set(expiry, [id]);
      ids.add(id);
      return true;
    },
  };
}
