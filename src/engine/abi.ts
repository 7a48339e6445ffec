// The TypeScript declarations of native/wasm/exports.h, which documents each function.

export const OK = 0;
export const INVALID_SIGNATURE = -1;
export const INVALID_KEY = -2;
export const WEAK_KEY = -3;
export const SEED_REJECTED = -4;

export const SHAKE256 = 0;
export const SHA512 = 1;

type Pointer = number;
type Status = number;

export interface Exports {
  memory: WebAssembly.Memory;
  heap_base(): Pointer;
  stack_bytes(): number;
  find(id: Pointer): Pointer;
  size(algorithm: Pointer, sizeIndex: number): number;
  shares_expansion(algorithm: Pointer): number;
  keygen(algorithm: Pointer, pk: Pointer, sk: Pointer, seed: Pointer, workspace: Pointer): Status;
  check_public_key(algorithm: Pointer, pk: Pointer): Status;
  public_key(algorithm: Pointer, pk: Pointer, sk: Pointer, workspace: Pointer): Status;
  expand(algorithm: Pointer, expanded: Pointer, pk: Pointer, workspace: Pointer): Status;
  /** Absent unless `Scheme.coinBytes` is positive. */
  derive_coins(
    algorithm: Pointer,
    coins: Pointer,
    isPrepared: number,
    sk: Pointer,
    fresh: Pointer,
    suffix: Pointer,
    suffixBytes: number,
  ): void;
  sign(
    algorithm: Pointer,
    signature: Pointer,
    sk: Pointer,
    expanded: Pointer,
    message: Pointer,
    messageBytes: number,
    coins: Pointer,
    workspace: Pointer,
  ): number;
  verify(
    algorithm: Pointer,
    signature: Pointer,
    signatureBytes: number,
    pk: Pointer,
    expanded: Pointer,
    message: Pointer,
    messageBytes: number,
    workspace: Pointer,
  ): Status;
  /** Absent, like `sign_prepared`, unless `Scheme.preparedBytes` is positive. */
  prepare(
    algorithm: Pointer,
    prepared: Pointer,
    sk: Pointer,
    expanded: Pointer,
    coins: Pointer,
    workspace: Pointer,
  ): Status;
  sign_prepared(
    algorithm: Pointer,
    signature: Pointer,
    prepared: Pointer,
    sk: Pointer,
    expanded: Pointer,
    message: Pointer,
    messageBytes: number,
    workspace: Pointer,
  ): number;
  hash_bytes(): number;
  hash_init(state: Pointer, hash: number): void;
  hash_update(state: Pointer, data: Pointer, bytes: number): void;
  hash_final(state: Pointer, digest: Pointer, bytes: number): void;
}

/** An algorithm's address and buffer sizes in one instance. */
export interface Scheme {
  readonly id: string;
  readonly pointer: Pointer;
  readonly seedBytes: number;
  readonly publicKeyBytes: number;
  readonly secretKeyBytes: number;
  readonly signatureBytes: number;
  readonly coinBytes: number;
  readonly expandedBytes: number;
  readonly preparedBytes: number;
  readonly workspaceBytes: number;
  /** Whether the expanded key is the same for every key of the algorithm. */
  readonly sharesExpansion: boolean;
}

export function describeScheme(wasm: Exports, id: string, pointer: Pointer): Scheme {
  return {
    id,
    pointer,
    seedBytes: wasm.size(pointer, 0),
    publicKeyBytes: wasm.size(pointer, 1),
    secretKeyBytes: wasm.size(pointer, 2),
    signatureBytes: wasm.size(pointer, 3),
    coinBytes: wasm.size(pointer, 4),
    expandedBytes: wasm.size(pointer, 5),
    preparedBytes: wasm.size(pointer, 6),
    workspaceBytes: wasm.size(pointer, 7),
    sharesExpansion: wasm.shares_expansion(pointer) !== 0,
  };
}
