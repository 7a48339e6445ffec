import { getNodeBuiltin } from '../engine/host.ts';

/**
 * Resolves in a later task of the event loop. It uses `MessageChannel`, because a timer does not
 * fire under a test's fake timers and is throttled in a background tab. Jest's jsdom environment
 * removes the global `MessageChannel`.
 */
export function yieldToEventLoop(): Promise<unknown> {
  const Channel = globalThis.MessageChannel ?? getNodeBuiltin('worker_threads')?.MessageChannel;
  if (!Channel) return new Promise((resolve) => setTimeout(resolve));
  const { port1, port2 } = new Channel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}
