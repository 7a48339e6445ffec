import { copyBytes } from '../engine/bytes.ts';
import type * as types from '../types.ts';
import { INTERNALS, SECRET_KEY } from './brands.ts';
import { callingThread } from './calling-thread.ts';
import * as operations from './operations.ts';
import { getPrivateState, NO_CLONE } from './private-state.ts';
import { PublicKey } from './public-key.ts';
import { encodeSecretBase64 } from './secret-base64.ts';
import type { SecretMaterial } from './secret-material.ts';

const secrets = /* @__PURE__ */ new WeakMap<object, SecretMaterial>();

export class SecretKey implements types.SecretKey {
  readonly algorithm: string;
  readonly publicKey: types.PublicKey;
  readonly noClone = NO_CLONE;

  constructor(secret: SecretMaterial) {
    this.algorithm = secret.key.algorithm.id;
    this.publicKey = new PublicKey(secret.key);
    secrets.set(this, secret);
    Object.freeze(Object.defineProperty(this, SECRET_KEY, { value: true }));
  }

  async sign(message: types.Bytes, options?: types.SignOptions): Promise<Uint8Array<ArrayBuffer>> {
    return operations.sign(callingThread, getPrivateState(secrets, this), message, options);
  }

  async signDigest(request: types.SignDigestRequest): Promise<Uint8Array<ArrayBuffer>> {
    return operations.signDigest(callingThread, getPrivateState(secrets, this), request);
  }

  async signStream(
    source: types.Source,
    options?: types.StreamOptions,
  ): Promise<Uint8Array<ArrayBuffer>> {
    return operations.signStream(callingThread, getPrivateState(secrets, this), source, options);
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    return copyBytes(getPrivateState(secrets, this).getBytes());
  }

  toJwk(): types.SecretJwk {
    const priv = encodeSecretBase64(getPrivateState(secrets, this).getBytes());
    return { ...this.publicKey.toJwk(), priv };
  }

  destroy(): void {
    getPrivateState(secrets, this).destroy();
  }

  [Symbol.dispose](): void {
    this.destroy();
  }

  [INTERNALS](): SecretMaterial {
    return getPrivateState(secrets, this);
  }
}
