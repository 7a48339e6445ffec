// Implements the pool's public methods: the keys' operations, run on workers, and `verifyMany`.
import {
  addIndexToError,
  copyVerifyInput,
  createCatalog,
  createTypeError,
  DIGEST,
  generateKeyPair,
  HeadsignError,
  operations,
  readOptions,
  readProgress,
  readPublicKey,
  readSecretKey,
  readSignal,
  verifyInputs,
} from '../core.ts';
import { families } from '../families/all.ts';
import type { Executor, MaybePromise, VerifyInput } from '../keys/backend.ts';
import { createPoolBackend } from './backend.ts';
import { Call } from './call.ts';
import { Dispatcher } from './dispatcher.ts';
import type { Pool, PoolOptions } from './types.ts';

const catalog = createCatalog(families);

const createClosedError = () => new HeadsignError('POOL_CLOSED', 'The pool is closed');

function readItems(items: unknown): VerifyInput[] {
  if (typeof items !== 'object' || items === null || !(Symbol.iterator in items)) {
    throw createTypeError(
      'items',
      'an array of { publicKey, message, signature, context? }',
      items,
    );
  }
  return Array.from(items as Iterable<unknown>, (value, index) => {
    try {
      const request = readOptions(value, ['publicKey', ...operations.VERIFY_OPTIONS]);
      const input = operations.readVerifyInput(readPublicKey(request.publicKey), request);
      // An iterator may reuse one buffer for every item, so its bytes are copied immediately.
      return Array.isArray(items) ? input : copyVerifyInput(input);
    } catch (error) {
      throw addIndexToError('Item', index, error);
    }
  });
}

function readPoolOptions(options: unknown) {
  const parsed = readOptions(options, ['size', 'createWorker']);
  const { size = navigator.hardwareConcurrency, createWorker } = parsed;
  if (typeof size !== 'number' || !Number.isSafeInteger(size) || size < 1) {
    throw createTypeError('size', 'a positive integer', size);
  }
  if (createWorker !== undefined && typeof createWorker !== 'function') {
    throw createTypeError('createWorker', 'a function that returns a new Worker', createWorker);
  }
  return { size, createWorker: createWorker as PoolOptions['createWorker'] };
}

/**
 * Creates a pool whose workers start on demand. It accepts the keys of any entry point.
 * @throws `HeadsignError`: `INVALID_ARGUMENT`.
 * @example
 * ```ts
 * await using pool = createPool();
 * const signature = await pool.sign(secretKey, message);
 * ```
 */
export function createPool(options?: PoolOptions): Pool {
  const { size, createWorker } = readPoolOptions(options);
  const dispatcher = new Dispatcher(size, createWorker);
  const runningCalls = new Set<Call>();
  let isClosed = false;

  async function runCall<T>(value: unknown, body: (call: Call) => MaybePromise<T>): Promise<T> {
    const signal = readSignal(value);
    if (isClosed) throw createClosedError();
    signal?.throwIfAborted();
    const call = new Call(dispatcher);
    runningCalls.add(call);
    try {
      return await call.execute(signal, () => body(call));
    } finally {
      runningCalls.delete(call);
    }
  }

  function closePool(): Promise<void> {
    isClosed = true;
    for (const call of runningCalls) call.cancel(createClosedError());
    return dispatcher.close(createClosedError());
  }

  const executor: Executor = {
    optionNames: ['signal'],
    run: (signal, operation) => runCall(signal, (call) => operation(createPoolBackend(call, size))),
  };

  const pool: Pool = {
    size,
    // The catalog contains only valid ids, and a key's `algorithm` is the requested id.
    generateKeyPair: (async (id: unknown, options?: unknown) =>
      generateKeyPair(executor, catalog, id, options)) as Pool['generateKeyPair'],
    sign: async (key, message, options) =>
      operations.sign(executor, readSecretKey(key), message, options),
    signDigest: async (key, request) =>
      operations.signDigest(executor, readSecretKey(key), request),
    signStream: async (key, source, options) =>
      operations.signStream(executor, readSecretKey(key), source, options),
    verify: async (key, request) => operations.verify(executor, readPublicKey(key), request),
    verifyDigest: async (key, request) =>
      operations.verifyDigest(executor, readPublicKey(key), request),
    verifyStream: async (key, request) =>
      operations.verifyStream(executor, readPublicKey(key), request),

    async verifyMany(items, options) {
      const { signal, onProgress } = readOptions(options, ['signal', 'onProgress']);
      return runCall(signal, (call) =>
        verifyInputs(createPoolBackend(call, size, readProgress(onProgress)), readItems(items)),
      );
    },

    close: closePool,
    [Symbol.dispose]: () => void closePool(),
    [Symbol.asyncDispose]: closePool,
  };
  const hashSource = async (key: unknown, source: unknown, options: unknown) =>
    operations.hashSource(executor, readPublicKey(key), source, options);
  return Object.freeze(Object.assign(pool, { [DIGEST]: hashSource }));
}
