import { concatBytes } from '../engine/bytes.ts';
import type * as types from '../types.ts';
import type { LoadedKey } from './backend.ts';
import { encodeBase64url } from './base64url.ts';
import { DIGEST, INTERNALS, PUBLIC_KEY } from './brands.ts';
import { callingThread } from './calling-thread.ts';
import * as operations from './operations.ts';
import { getPrivateState } from './private-state.ts';

const loadedKeys = /* @__PURE__ */ new WeakMap<object, LoadedKey>();

/** `pub` is encoded on access, so that key creation does not include the encoding time. */
const PUB_DESCRIPTOR = {
  enumerable: true,
  get(this: PublicKey) {
    return encodeBase64url(this.toBytes());
  },
};

/** The JWK members are own properties, because JSON and structured cloning skip the prototype. */
export class PublicKey implements types.PublicKey {
  readonly algorithm: string;
  readonly kty = 'AKP';
  readonly alg: string;
  declare readonly pub: string;

  constructor(key: LoadedKey) {
    this.algorithm = this.alg = key.algorithm.id;
    loadedKeys.set(this, key);
    Object.defineProperty(this, 'pub', PUB_DESCRIPTOR);
    Object.freeze(Object.defineProperty(this, PUBLIC_KEY, { value: true }));
  }

  async verify(request: types.VerifyRequest): Promise<boolean> {
    return operations.verify(callingThread, getPrivateState(loadedKeys, this), request);
  }

  async verifyDigest(request: types.VerifyDigestRequest): Promise<boolean> {
    return operations.verifyDigest(callingThread, getPrivateState(loadedKeys, this), request);
  }

  async verifyStream(request: types.VerifyStreamRequest): Promise<boolean> {
    return operations.verifyStream(callingThread, getPrivateState(loadedKeys, this), request);
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    const { publicKey, ed25519 } = getPrivateState(loadedKeys, this);
    return concatBytes(publicKey, ed25519?.bytes ?? []);
  }

  toJwk(): types.PublicJwk {
    return { kty: 'AKP', alg: getPrivateState(loadedKeys, this).algorithm.id, pub: this.pub };
  }

  async [DIGEST](source: unknown, options: unknown): Promise<Uint8Array> {
    return operations.hashSource(callingThread, getPrivateState(loadedKeys, this), source, options);
  }

  [INTERNALS](): LoadedKey {
    return getPrivateState(loadedKeys, this);
  }
}
