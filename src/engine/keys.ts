// Generates and validates keys on a WebAssembly instance. The caller has checked the lengths.
import { HeadsignError } from '../errors.ts';
import { INVALID_KEY, type Scheme, SEED_REJECTED, WEAK_KEY } from './abi.ts';
import { deriveKeySeed } from './derive.ts';
import { checkStatus, type Instance } from './instance.ts';

export interface RawKeyPair {
  publicKey: Uint8Array<ArrayBuffer>;
  secretKey: Uint8Array<ArrayBuffer>;
}

/** Like `checkStatus`, but reports a malformed or weak key as `INVALID_KEY`. */
export function checkKeyStatus(status: number, id: string, kind: 'public' | 'secret'): number {
  if (status !== INVALID_KEY && status !== WEAK_KEY) return checkStatus(status);
  const reason =
    status === WEAK_KEY
      ? 'weak: its signatures are forgeable'
      : kind === 'public'
        ? 'not in its canonical encoding'
        : 'all zero, not canonical, or inconsistent with its public key';
  throw new HeadsignError('INVALID_KEY', `The ${kind} key of ${id} is ${reason}`);
}

/** Runs the specification's key generation. Returns `undefined` if the scheme rejects `seed`. */
export function runKeygen(instance: Instance, scheme: Scheme, seed: number) {
  const pk = instance.allocate(scheme.publicKeyBytes);
  const sk = instance.allocate(scheme.secretKeyBytes);
  const status = instance.wasm.keygen(scheme.pointer, pk, sk, seed, instance.workspace);
  if (status === SEED_REJECTED) return undefined;
  checkStatus(status);
  return {
    publicKey: instance.read(pk, scheme.publicKeyBytes),
    secretKey: instance.read(sk, scheme.secretKeyBytes),
  };
}

export function generateRawKeyPair(instance: Instance, id: string, seed: Uint8Array): RawKeyPair {
  for (let attempt = 0; ; attempt++) {
    const pair = instance.call(id, 'secret', (scheme) =>
      runKeygen(instance, scheme, deriveKeySeed(instance, scheme, seed, attempt)),
    );
    if (pair) return pair;
  }
}

export function checkPublicKey(instance: Instance, id: string, publicKey: Uint8Array): void {
  instance.call(id, 'public', ({ pointer }) => {
    const status = instance.wasm.check_public_key(pointer, instance.write(publicKey));
    checkKeyStatus(status, id, 'public');
  });
}

/** Validates `secretKey` and its public key, and returns the public key. */
export function derivePublicKey(
  instance: Instance,
  id: string,
  secretKey: Uint8Array,
): Uint8Array<ArrayBuffer> {
  return instance.call(id, 'secret', ({ pointer, publicKeyBytes }) => {
    const { wasm, workspace } = instance;
    const pk = instance.allocate(publicKeyBytes);
    const status = wasm.public_key(pointer, pk, instance.write(secretKey), workspace);
    checkKeyStatus(status, id, 'secret');
    checkKeyStatus(wasm.check_public_key(pointer, pk), id, 'public');
    return instance.read(pk, publicKeyBytes);
  });
}
