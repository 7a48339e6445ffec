// Replaces event-loop.ts in the edge builds. Next.js forbids MessageChannel there, and workerd
// delivers messages before any timer can fire.

export function yieldToEventLoop(): Promise<unknown> {
  // workerd forbids timers at global scope, where there is no other task to yield to.
  return new Promise((resolve) => setTimeout(resolve)).catch(() => undefined);
}
