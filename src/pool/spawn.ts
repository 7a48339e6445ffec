// Spawns the default worker: the inlined script, on a Web Worker or a Node worker thread.
import source from 'worker:source';
import { getNodeBuiltin } from '../core.ts';

let scriptUrl: string | undefined;

export function spawnInlinedWorker(): unknown {
  const hasWebWorkers = typeof Worker === 'function';
  // `worker_threads` is preferred, because it supports `unref`, but a page cannot use it.
  const threads =
    hasWebWorkers && 'document' in globalThis ? undefined : getNodeBuiltin('worker_threads');
  // The parent's flags may load hooks or change how `source` is parsed.
  if (threads) return new threads.Worker(source, { eval: true, execArgv: [] });
  if (!hasWebWorkers) throw new Error('this runtime has neither Web Workers nor worker threads');
  scriptUrl ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  return new Worker(scriptUrl, { name: 'headsign' });
}
