// Imports the installed package, and creates pools whose workers a test can observe.
import { Worker } from 'node:worker_threads';
import { onTestFinished } from 'vitest';
import { installPackage, requireInstalled } from '../package/installed.ts';

await installPackage();

export const headsign = requireInstalled('headsign');
export const { createPool } = requireInstalled('headsign/workers');
export const WORKER = requireInstalled.resolve('headsign/worker');

export function openPool(options) {
  const pool = createPool({ size: 2, ...options });
  onTestFinished(() => pool.close());
  return pool;
}

/** `onPost(worker, request)` runs before a task is sent to a worker. */
export function createObservedPool({
  size = 1,
  onPost,
  startWorker = () => new Worker(WORKER),
} = {}) {
  const workers = [];
  const createWorker = () => {
    const worker = startWorker();
    const postMessage = worker.postMessage.bind(worker);
    worker.postMessage = (request, transfer) => {
      onPost?.(worker, request);
      postMessage(request, transfer);
    };
    workers.push(worker);
    return worker;
  };
  return { pool: openPool({ size, createWorker }), workers };
}

/** A worker that sends its handshake and then never finishes a task. */
export const createHungWorker = () =>
  new Worker(
    `require('node:worker_threads').parentPort.on('message', () => { for (;;); });
     require(${JSON.stringify(WORKER)});`,
    { eval: true },
  );

/** Creates a pool whose first worker hangs. `busy` resolves with that worker on its first task. */
export function createPoolWithHungWorker() {
  let resolveBusy;
  const busy = new Promise((resolve) => (resolveBusy = resolve));
  let startedCount = 0;
  const startWorker = () => (startedCount++ === 0 ? createHungWorker() : new Worker(WORKER));
  return { ...createObservedPool({ startWorker, onPost: resolveBusy }), busy };
}
