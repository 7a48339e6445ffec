import { createTypeError } from './arguments.ts';

export function readSignal(value: unknown): AbortSignal | undefined {
  // `instanceof` would reject a signal of another realm.
  const signal = value as AbortSignal | undefined;
  if (signal === undefined || typeof signal?.throwIfAborted === 'function') return signal;
  throw createTypeError('signal', 'an AbortSignal', value);
}

/** Calls `listener` with the reason when `signal` aborts. Returns a function that unsubscribes. */
export function addAbortListener(
  signal: AbortSignal | undefined,
  listener: (reason: unknown) => void,
): () => void {
  if (!signal) return () => {};
  // Adding a listener takes time linear in the number of listeners, and thousands of calls may share
  // `signal`. Adding a dependent signal takes constant time.
  const dependent = AbortSignal.any([signal]);
  dependent.onabort = () => listener(signal.reason);
  return () => (dependent.onabort = null);
}
