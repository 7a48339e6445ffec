// Declares the interface between the keys' operations and their executor: the calling thread or a
// pool.
import type { RawKeyPair } from '../engine/keys.ts';
import type { Loader } from '../engine/loader.ts';
import type { KeyRef } from '../engine/signatures.ts';
import type { Algorithm, HashName } from '../types.ts';
import type { VerifyingKey } from './ed25519.ts';
import type { StreamSettings } from './stream.ts';

export type MaybePromise<T> = T | Promise<T>;

/**
 * A validated public key and the loader of its module. Both keys of a pair share one `LoadedKey`.
 * In a hybrid, `id` and `publicKey` refer to the post-quantum component.
 */
export interface LoadedKey extends KeyRef {
  readonly algorithm: Algorithm;
  readonly loader: Loader;
  readonly ed25519: VerifyingKey | undefined;
}

/** The input to sign: `body` is a digest if `hash` is defined, and otherwise a message. */
export interface SigningInput {
  readonly context: Uint8Array;
  readonly hash?: HashName | undefined;
  readonly body: Uint8Array;
}

/** A `SigningInput` with the key and the signature to verify, hybrid or non-hybrid. */
export interface VerifyInput extends SigningInput {
  readonly key: LoadedKey;
  readonly signature: Uint8Array;
}

/** A post-quantum signature of `header || body` to verify. */
export interface RawVerifyInput<Key = LoadedKey> {
  readonly key: Key;
  readonly header: Uint8Array;
  readonly body: Uint8Array;
  readonly signature: Uint8Array;
}

/**
 * The post-quantum operations. Each function consumes or copies its byte arguments before it
 * returns, and wipes its copies of secrets.
 */
export interface Backend {
  readonly generateKeyPair: (
    loader: Loader,
    id: string,
    seed: Uint8Array,
  ) => MaybePromise<RawKeyPair>;
  readonly sign: (
    key: LoadedKey,
    secretKey: Uint8Array,
    header: Uint8Array,
    body: Uint8Array,
  ) => MaybePromise<Uint8Array<ArrayBuffer>>;
  readonly verify: (inputs: readonly RawVerifyInput[]) => Promise<boolean[]>;
  readonly computeDigest: (
    key: LoadedKey,
    source: unknown,
    settings: StreamSettings,
  ) => Promise<Uint8Array>;
}

/** Runs operations on a `Backend`. */
export interface Executor {
  /** The names of the options that this executor adds to every operation. */
  readonly optionNames: readonly 'signal'[];
  /** Starts `operation` synchronously, unless `signal` has aborted or the executor is closed. */
  run<T>(signal: unknown, operation: (backend: Backend) => MaybePromise<T>): MaybePromise<T>;
}
