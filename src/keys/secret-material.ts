import { HeadsignError } from '../errors.ts';
import type { LoadedKey } from './backend.ts';
import { KEY_BYTES } from './ed25519.ts';

/** The state that a secret key shares with its prepared signers, and that `destroy` wipes. */
export class SecretMaterial {
  readonly key: LoadedKey;
  /** The states of the unused prepared signers. */
  readonly preparedStates = new Set<Uint8Array>();
  /** A hybrid's Ed25519 component, until the key is destroyed. */
  ed25519: CryptoKey | undefined;
  #bytes: Uint8Array | undefined;

  /** Takes ownership of `bytes`. */
  constructor(key: LoadedKey, bytes: Uint8Array, ed25519?: CryptoKey) {
    this.key = key;
    this.ed25519 = ed25519;
    this.#bytes = bytes;
  }

  /** @throws `KEY_DESTROYED` after `destroy` has been called. */
  getBytes(): Uint8Array {
    if (!this.#bytes) throw new HeadsignError('KEY_DESTROYED', 'The secret key was destroyed');
    return this.#bytes;
  }

  /** `getBytes()` without a hybrid's Ed25519 component. */
  getPostQuantumBytes(): Uint8Array {
    return this.ed25519 ? this.getBytes().subarray(0, -KEY_BYTES) : this.getBytes();
  }

  destroy(): void {
    this.#bytes?.fill(0);
    this.#bytes = this.ed25519 = undefined;
    for (const state of this.preparedStates) state.fill(0);
    this.preparedStates.clear();
  }
}
