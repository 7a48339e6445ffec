// Defines the messages between a pool and its workers. A worker sends a handshake, then one reply
// per request.
import type { RawKeyPair } from '../engine/keys.ts';
import type { KeyRef } from '../engine/signatures.ts';
import type { ErrorCode } from '../errors.ts';
import type { LoadedKey, RawVerifyInput } from '../keys/backend.ts';
import type { HashName } from '../types.ts';

/** Detects a worker script of another version. Increment it for each incompatible change. */
export const PROTOCOL_VERSION = 2;

/** `serial` identifies the key across requests, so that a worker can cache its expanded form. */
export interface SentKey extends KeyRef {
  readonly serial: number;
}

const sentKeys = /* @__PURE__ */ new WeakMap<LoadedKey, SentKey>();
let nextSerial = 0;

export function toSentKey(key: LoadedKey): SentKey {
  const sent = sentKeys.get(key) ?? { serial: nextSerial++, id: key.id, publicKey: key.publicKey };
  sentKeys.set(key, sent);
  return sent;
}

/** `secret` is transferred to the worker, never copied, and its last owner wipes it. */
export type Task =
  | { kind: 'generate'; id: string; secret: Uint8Array }
  | { kind: 'sign'; key: SentKey; secret: Uint8Array; header: Uint8Array; body: Uint8Array }
  | { kind: 'verify'; inputs: RawVerifyInput<SentKey>[] }
  | {
      kind: 'hash';
      id: string;
      hash: HashName;
      state: Uint8Array | undefined;
      body: Uint8Array;
      isLast: boolean;
    };

export interface Results {
  generate: RawKeyPair;
  sign: Uint8Array;
  verify: boolean[];
  /** The digest if `isLast` is true, and otherwise the hash state. */
  hash: Uint8Array | undefined;
}

export interface Request {
  task: Task;
  /** Identifies the module, which is sent only with the first request that uses it. */
  moduleIndex: number;
  module: WebAssembly.Module | undefined;
}

export type Reply =
  | { headsign: number }
  | { result: Results[Task['kind']] }
  | { error: { code: ErrorCode; message: string } };

export function wipeTask(task: Task): void {
  // A transferred `secret` is detached, so `fill` would throw.
  if ('secret' in task && task.secret.length > 0) task.secret.fill(0);
}

/** Returns `result.secretKey`, or `undefined` unless `result` is a `RawKeyPair`. */
export function getSecretKey(result: unknown): Uint8Array<ArrayBuffer> | undefined {
  return (result as Partial<RawKeyPair> | undefined)?.secretKey;
}

/** The buffers that `task` owns. All inputs of a `verify` task share one buffer. */
export function getTransferList(task: Task): ArrayBuffer[] {
  const owned = task.kind === 'verify' ? [task.inputs[0]!.body] : 'body' in task ? [task.body] : [];
  if ('secret' in task) owned.push(task.secret);
  return owned.map(({ buffer }) => buffer as ArrayBuffer);
}
