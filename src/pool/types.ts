import type { AlgorithmId } from '../families/all.ts';
import type * as types from '../types.ts';

/** A Web Worker, or a `Worker` of `node:worker_threads`. */
export interface PoolWorker {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

export interface PoolOptions {
  /**
   * The maximum number of workers. Workers start on demand.
   * @defaultValue The number of logical processors.
   */
  size?: number | undefined;
  /** Starts a new worker that runs `headsign/worker`, instead of the inlined script. */
  createWorker?: (() => PoolWorker) | undefined;
}

export interface Cancellable {
  /** Rejects the call immediately with `signal.reason`. */
  signal?: AbortSignal | undefined;
}

export interface VerifyManyItem extends types.VerifyRequest {
  publicKey: types.PublicKey;
}

export interface VerifyManyOptions extends Cancellable {
  /** Called after each batch with the number of signatures verified so far. */
  onProgress?: ((verifiedCount: number) => void) | undefined;
}

/**
 * The keys' methods, run on other threads. Each method copies its inputs before it returns its
 * promise, and can also reject with `POOL_CLOSED`, `WORKER_UNAVAILABLE`, or `INTERNAL` if its
 * worker exits.
 */
export interface Pool {
  /** The maximum number of workers. */
  readonly size: number;
  generateKeyPair<Id extends AlgorithmId>(
    id: Id,
    options?: types.GenerateOptions & Cancellable,
  ): Promise<types.KeyPair<Id>>;
  sign(
    secretKey: types.SecretKey,
    message: types.Bytes,
    options?: types.SignOptions & Cancellable,
  ): Promise<Uint8Array<ArrayBuffer>>;
  signDigest(
    secretKey: types.SecretKey,
    request: types.SignDigestRequest & Cancellable,
  ): Promise<Uint8Array<ArrayBuffer>>;
  /** Reads `source` on this thread and hashes it in the pool. `onProgress` counts bytes hashed. */
  signStream(
    secretKey: types.SecretKey,
    source: types.Source,
    options?: types.StreamOptions,
  ): Promise<Uint8Array<ArrayBuffer>>;
  verify(publicKey: types.PublicKey, request: types.VerifyRequest & Cancellable): Promise<boolean>;
  verifyDigest(
    publicKey: types.PublicKey,
    request: types.VerifyDigestRequest & Cancellable,
  ): Promise<boolean>;
  verifyStream(publicKey: types.PublicKey, request: types.VerifyStreamRequest): Promise<boolean>;
  /**
   * Verifies `items`, of any keys and algorithms, in parallel. Resolves to the results in order.
   */
  verifyMany(items: Iterable<VerifyManyItem>, options?: VerifyManyOptions): Promise<boolean[]>;
  /**
   * Immediately rejects every pending call with `POOL_CLOSED`, and resolves when the workers have
   * exited. A worker that has a secret key first finishes its task and wipes the key.
   */
  close(): Promise<void>;
  /** Calls `close` without waiting for it, for `using`. */
  [Symbol.dispose](): void;
  /** Calls `close`, for `await using`. */
  [Symbol.asyncDispose](): Promise<void>;
}
