// Implements the worker's main loop, which runs the engine on the modules that the pool sends.
import { Hasher } from '../engine/hasher.ts';
import { getNodeBuiltin, type Port } from '../engine/host.ts';
import type { Instance } from '../engine/instance.ts';
import { generateRawKeyPair } from '../engine/keys.ts';
import { Loader } from '../engine/loader.ts';
import { type KeyRef, signBytes, verifyBytes } from '../engine/signatures.ts';
import { HeadsignError } from '../errors.ts';
import {
  getSecretKey,
  PROTOCOL_VERSION,
  type Request,
  type Results,
  type SentKey,
  type Task,
  wipeTask,
} from './protocol.ts';

const MAX_CACHED_KEYS = 1024;

const loaders = new Map<number, Loader>();
const keys = new Map<number, KeyRef>();

/** Returns the first received copy of `key`, because an instance caches by array identity. */
function getCachedKey(key: SentKey): KeyRef {
  const cachedKey = keys.get(key.serial);
  if (cachedKey) return cachedKey;
  if (keys.size === MAX_CACHED_KEYS) keys.clear();
  keys.set(key.serial, key);
  return key;
}

async function runTask(loader: Loader, task: Task): Promise<Results[Task['kind']]> {
  const runOnInstance = <T>(operation: (instance: Instance) => T) => loader.run([], operation);
  switch (task.kind) {
    case 'generate':
      return runOnInstance((instance) => generateRawKeyPair(instance, task.id, task.secret));
    case 'sign':
      return runOnInstance((instance) =>
        signBytes(instance, getCachedKey(task.key), task.secret, task.header, task.body),
      );
    case 'verify': {
      const results: boolean[] = [];
      for (const { key, header, body, signature } of task.inputs) {
        results.push(
          await runOnInstance((instance) =>
            verifyBytes(instance, getCachedKey(key), header, body, signature),
          ),
        );
      }
      return results;
    }
    case 'hash': {
      const hasher = new Hasher(task.id, task.hash);
      hasher.state = task.state;
      await runOnInstance((instance) => hasher.update(instance, task.body));
      return task.isLast
        ? runOnInstance((instance) => hasher.computeDigest(instance))
        : hasher.state;
    }
  }
}

async function handleRequest(port: Port, { task, moduleIndex, module }: Request): Promise<void> {
  try {
    if (module) loaders.set(moduleIndex, new Loader(() => module));
    const result = await runTask(loaders.get(moduleIndex)!, task).finally(() => wipeTask(task));
    // A new secret key is transferred, so that no copy remains in the worker.
    const secret = getSecretKey(result);
    port.postMessage({ result }, secret ? [secret.buffer] : []);
  } catch (cause) {
    const { code, message } =
      cause instanceof HeadsignError
        ? cause
        : new HeadsignError('INTERNAL', `A worker failed: ${String(cause)}`);
    port.postMessage({ error: { code, message } }, []);
  }
}

export function serveParent(): void {
  const parent = getNodeBuiltin('worker_threads')?.parentPort;
  if (!parent && !('WorkerGlobalScope' in globalThis)) return;
  const port = parent ?? (globalThis as unknown as Port);
  const receiveRequest = (request: Request) => void handleRequest(port, request);
  if (parent) parent.on('message', receiveRequest);
  else {
    addEventListener('message', ({ data }: MessageEvent<Request>) => receiveRequest(data));
    addEventListener('messageerror', () => {
      const message = 'A worker could not receive the compiled WebAssembly module';
      port.postMessage({ error: { code: 'WORKER_UNAVAILABLE', message } }, []);
    });
  }
  port.postMessage({ headsign: PROTOCOL_VERSION }, []);
}
