import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';

const DEFERRED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs `operation`, and defers termination by `DEFERRED_SIGNALS` until it has settled. */
export async function withDeferredSignals(operation: () => Promise<void>): Promise<void> {
  let pendingSignal: NodeJS.Signals | undefined;
  const recordSignal = (signal: NodeJS.Signals) => (pendingSignal ??= signal);
  for (const signal of DEFERRED_SIGNALS) process.on(signal, recordSignal);
  try {
    await operation();
  } finally {
    // Listeners run in the event loop's poll phase, and do not keep the process alive. One complete
    // poll phase runs between two consecutive `setImmediate` callbacks.
    await setImmediate();
    await setImmediate();
    for (const signal of DEFERRED_SIGNALS) process.off(signal, recordSignal);
    if (pendingSignal) {
      process.kill(process.pid, pendingSignal);
      // Reached only as process 1 of a container, which ignores signals that have no handler.
      process.exit(128 + constants.signals[pendingSignal]);
    }
  }
}
