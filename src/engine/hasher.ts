import type { HashName } from '../types.ts';
import { SHA512, SHAKE256 } from './abi.ts';
import { viewRange } from './bytes.ts';
import { DIGEST_BYTES } from './frame.ts';
import { getNodeBuiltin } from './host.ts';
import { type Instance, WINDOW_BYTES } from './instance.ts';

/**
 * An incremental hash. Its state is stored outside linear memory between updates, so streams may
 * interleave and may outlive an instance.
 */
export class Hasher {
  readonly #id: string;
  readonly #hash: number;
  /** The hash state, which another thread can resume. Undefined before the first update. */
  state: Uint8Array | undefined;

  /** `id` is the algorithm that will sign or verify the digest. */
  constructor(id: string, hash: HashName) {
    this.#id = id;
    this.#hash = hash === 'SHA-512' ? SHA512 : SHAKE256;
  }

  update(instance: Instance, chunk: Uint8Array): void {
    instance.call(this.#id, 'public', () => {
      const state = this.#loadState(instance);
      const window = instance.allocate(WINDOW_BYTES);
      for (let offset = 0; offset < chunk.length; offset += WINDOW_BYTES) {
        const block = viewRange(chunk, offset, WINDOW_BYTES);
        instance.heap.set(block, window);
        instance.wasm.hash_update(state, window, block.length);
      }
      this.state = instance.read(state, instance.wasm.hash_bytes());
    });
  }

  computeDigest(instance: Instance): Uint8Array {
    return instance.call(this.#id, 'public', () => {
      const digest = instance.allocate(DIGEST_BYTES);
      instance.wasm.hash_final(this.#loadState(instance), digest, DIGEST_BYTES);
      return instance.read(digest, DIGEST_BYTES);
    });
  }

  #loadState(instance: Instance): number {
    if (this.state) return instance.write(this.state);
    const state = instance.allocate(instance.wasm.hash_bytes());
    instance.wasm.hash_init(state, this.#hash);
    return state;
  }
}

/** One-shot SHA-512 of a short `message`, with the module of the algorithm `id`. */
export function computeSha512(instance: Instance, id: string, message: Uint8Array): Uint8Array {
  return instance.call(id, 'public', () => {
    const { wasm } = instance;
    const state = instance.allocate(wasm.hash_bytes());
    const digest = instance.allocate(DIGEST_BYTES);
    wasm.hash_init(state, SHA512);
    wasm.hash_update(state, instance.write(message), message.length);
    wasm.hash_final(state, digest, DIGEST_BYTES);
    return instance.read(digest, DIGEST_BYTES);
  });
}

/**
 * Returns a `node:crypto` hash object, which is up to twice as fast as `Hasher`, or `undefined` if
 * the runtime does not implement `hash`. Bun lacks SHAKE256.
 */
export function createNativeHasher(hash: HashName) {
  const crypto = getNodeBuiltin('crypto');
  const name = hash === 'SHA-512' ? 'sha512' : 'shake256';
  if (!crypto?.getHashes().includes(name)) return undefined;
  return crypto.createHash(name, { outputLength: DIGEST_BYTES });
}
