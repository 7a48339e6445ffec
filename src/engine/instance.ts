import { HeadsignError } from '../errors.ts';
import { describeScheme, type Exports, OK, type Scheme } from './abi.ts';
import { copyBytes, createAllocationError, encodeAscii } from './bytes.ts';

const PAGE_BYTES = 1 << 16;
/** Capacity of the cache of expanded public keys. Unused pages are never committed. */
const KEY_CACHE_BYTES = 2 << 20;
/** The memory size above which an instance is discarded, because linear memory cannot shrink. */
const MAX_RETAINED_BYTES = 16 << 20;
/** The input capacity that is reserved in linear memory, and the maximum size of a hash update. */
export const WINDOW_BYTES = 1 << 16;

const alignSize = (bytes: number) => (bytes + 63) & ~63;

/**
 * Returns `status` if it is a length or `OK`. Throws `INTERNAL` for a negative `status`, which
 * indicates a bug in the library.
 */
export function checkStatus(status: number): number {
  if (status < OK)
    throw new HeadsignError('INTERNAL', `The WebAssembly module returned error status ${status}`);
  return status;
}

/**
 * One WebAssembly instance and its memory:
 *
 *     stack | static data | expanded keys | workspace | buffers of the current call
 *
 * Calls are synchronous, so no call can access the buffers of another call.
 */
export class Instance {
  readonly wasm: Exports;
  /** All of linear memory. `allocate` may replace it. */
  heap: Uint8Array;
  /** The address of every call's workspace. */
  readonly workspace: number;
  /**
   * False after a trap or growth past `MAX_RETAINED_BYTES`. `Loader` then replaces the instance.
   */
  usable = true;

  readonly #stackBytes: number;
  readonly #schemes = new Map<string, Scheme>();
  #expandedKeys = new WeakMap<Uint8Array | Scheme, number>();
  #keyCacheTop: number;
  #buffersStart: number;
  #buffersTop: number;

  constructor(instance: WebAssembly.Instance) {
    this.wasm = instance.exports as unknown as Exports;
    this.heap = new Uint8Array(this.wasm.memory.buffer);
    this.#stackBytes = this.wasm.stack_bytes();
    this.#keyCacheTop = alignSize(this.wasm.heap_base());
    this.workspace = this.#buffersStart = this.#buffersTop = this.#keyCacheTop + KEY_CACHE_BYTES;
  }

  /**
   * Runs `operation`, then frees its buffers. If `sensitivity` is `'secret'`, it also wipes the
   * buffers and the stack; the C core wipes the workspace. After a trap, all memory is wiped.
   */
  call<T>(id: string, sensitivity: 'secret' | 'public', operation: (scheme: Scheme) => T): T {
    try {
      return operation(this.#schemes.get(id) ?? this.#addScheme(id));
    } catch (cause) {
      if (cause instanceof HeadsignError) throw cause;
      this.heap.fill(0);
      this.usable = false;
      const outcome = /^RuntimeError/.test(String(cause)) ? 'trapped' : 'call failed';
      const message = `The WebAssembly module ${outcome}: ${String(cause)}`;
      throw new HeadsignError('INTERNAL', message, { cause });
    } finally {
      if (sensitivity === 'secret') {
        this.heap.fill(0, 0, this.#stackBytes);
        this.heap.fill(0, this.#buffersStart, this.#buffersTop);
      }
      this.#buffersTop = this.#buffersStart;
      if (this.heap.length > MAX_RETAINED_BYTES) this.usable = false;
    }
  }

  /** Allocates an uninitialised buffer of length `bytes` that is valid until the call ends. */
  allocate(bytes: number): number {
    const pointer = this.#buffersTop;
    const end = pointer + alignSize(bytes);
    this.#reserveMemory(end, bytes);
    this.#buffersTop = end;
    return pointer;
  }

  /** Copies `bytes` into a new buffer, and returns its address. */
  write(bytes: ArrayLike<number>): number {
    const pointer = this.allocate(bytes.length);
    this.heap.set(bytes, pointer);
    return pointer;
  }

  /** Copies `bytes` bytes at `pointer` out of linear memory. */
  read(pointer: number, bytes: number): Uint8Array<ArrayBuffer> {
    return copyBytes(this.heap.subarray(pointer, pointer + bytes));
  }

  /**
   * Returns the address of the expanded form of the validated `publicKey`, or 0 if
   * `scheme.expandedBytes` is 0 or exceeds `KEY_CACHE_BYTES`. The cache key is the identity of the
   * array, which must never be modified or used with two algorithms. A full cache is cleared, so
   * each key is then expanded again.
   */
  getExpandedKey(scheme: Scheme, publicKey: Uint8Array): number {
    const cacheKey = scheme.sharesExpansion ? scheme : publicKey;
    const cached = this.#expandedKeys.get(cacheKey);
    if (cached !== undefined) return cached;
    const bytes = alignSize(scheme.expandedBytes);
    if (bytes === 0 || bytes > KEY_CACHE_BYTES) return 0;
    if (this.#keyCacheTop + bytes > this.workspace) {
      this.#expandedKeys = new WeakMap();
      this.#keyCacheTop = this.workspace - KEY_CACHE_BYTES;
    }
    const pointer = this.#keyCacheTop;
    checkStatus(this.wasm.expand(scheme.pointer, pointer, this.write(publicKey), this.workspace));
    this.#keyCacheTop += bytes;
    this.#expandedKeys.set(cacheKey, pointer);
    return pointer;
  }

  /**
   * Looks up the algorithm `id` and reserves its memory, so that later calls do not grow memory.
   */
  #addScheme(id: string): Scheme {
    const pointer = this.wasm.find(this.write(encodeAscii(`${id}\0`)));
    if (pointer === 0) throw new HeadsignError('INTERNAL', `The module does not contain ${id}`);
    const scheme = describeScheme(this.wasm, id, pointer);
    const buffers = Math.max(this.#buffersStart, this.workspace + alignSize(scheme.workspaceBytes));
    // The additional `PAGE_BYTES` are reserved for keys, coins and hash states.
    this.#reserveMemory(
      buffers + scheme.signatureBytes + scheme.preparedBytes + WINDOW_BYTES + PAGE_BYTES,
    );
    this.#buffersStart = this.#buffersTop = buffers;
    this.#schemes.set(id, scheme);
    return scheme;
  }

  #reserveMemory(end: number, requestedBytes = PAGE_BYTES): void {
    if (end <= this.heap.length) return;
    try {
      this.wasm.memory.grow(Math.ceil((end - this.heap.length) / PAGE_BYTES));
    } catch (cause) {
      throw createAllocationError(requestedBytes, cause);
    }
    this.heap = new Uint8Array(this.wasm.memory.buffer);
  }
}
