// A replay store with one Durable Object for each id. The object's alarm is its only state.
import { DurableObject } from 'cloudflare:workers';
import type { ReplayStore } from 'headsign/http';

export class ReplayRecord extends DurableObject {
  /** Atomic, because the runtime delivers no other call while a storage operation is pending. */
  async addIfAbsent(expiresAt: number): Promise<boolean> {
    if ((await this.ctx.storage.getAlarm()) !== null) return false;
    // The extra minute tolerates clock skew between this Durable Object and the workers.
    await this.ctx.storage.setAlarm((expiresAt + 60) * 1000);
    return true;
  }

  alarm(): Promise<void> {
    return this.ctx.storage.deleteAll();
  }
}

export type ReplayNamespace = { getByName(name: string): ReplayRecord };

export const createReplayStore = (namespace: ReplayNamespace): ReplayStore => ({
  addIfAbsent: (id, expiresAt) => namespace.getByName(id).addIfAbsent(expiresAt),
});
