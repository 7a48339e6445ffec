// Implements two-phase signing for `prepareSigner`. The first phase is independent of the message.
import { HeadsignError } from '../errors.ts';
import { encodeLittleEndian, isAllZero } from './bytes.ts';
import { deriveCoins, writeSpan } from './derive.ts';
import { checkStatus, type Instance } from './instance.ts';
import { getRandomBytes } from './random.ts';
import { type KeyRef, writeBytesToSign } from './signatures.ts';

/** The coin derivation counter. It is module-scoped, so re-importing a key does not reset it. */
let preparationCount = 0;

/**
 * Like `getRandomBytes`, but throws `NO_RANDOMNESS` if two consecutive calls return identical
 * bytes.
 */
function getCheckedRandomBytes(): Uint8Array {
  const first = getRandomBytes();
  try {
    const difference = getRandomBytes();
    first.forEach((byte, i) => (difference[i]! ^= byte));
    const isRepeated = isAllZero(difference);
    difference.fill(0);
    if (!isRepeated) return first;
    const message = 'crypto.getRandomValues returned the same bytes twice';
    throw new HeadsignError('NO_RANDOMNESS', message);
  } catch (error) {
    first.fill(0);
    throw error;
  }
}

/**
 * Returns the secret state of one signature with `secretKey`. The caller must use it at most once,
 * and wipe it.
 */
export function prepareSignature(
  instance: Instance,
  key: KeyRef,
  secretKey: Uint8Array,
): Uint8Array {
  return instance.call(key.id, 'secret', (scheme) => {
    if (scheme.preparedBytes === 0) {
      const message = `prepareSigner does not support ${key.id}; expected a MiRitH or MQOM key`;
      throw new HeadsignError('UNSUPPORTED', message);
    }
    const { wasm, workspace } = instance;
    const expandedKey = instance.getExpandedKey(scheme, key.publicKey);
    const sk = instance.write(secretKey);
    // The message is not available yet, so `deriveCoins` receives a counter as its `suffix`.
    const counter = writeSpan(instance, encodeLittleEndian(preparationCount++, 8));
    const coins = deriveCoins(instance, scheme, true, sk, getCheckedRandomBytes(), counter);
    const state = instance.allocate(scheme.preparedBytes);
    checkStatus(wasm.prepare(scheme.pointer, state, sk, expandedKey, coins, workspace));
    return instance.read(state, scheme.preparedBytes);
  });
}

export function signWithPreparedState(
  instance: Instance,
  key: KeyRef,
  secretKey: Uint8Array,
  state: Uint8Array,
  header: Uint8Array,
  body: Uint8Array,
): Uint8Array<ArrayBuffer> {
  return instance.call(key.id, 'secret', (scheme) => {
    const signed = writeBytesToSign(instance, header, body);
    const signature = instance.allocate(scheme.signatureBytes);
    const length = instance.wasm.sign_prepared(
      scheme.pointer,
      signature,
      instance.write(state),
      instance.write(secretKey),
      instance.getExpandedKey(scheme, key.publicKey),
      signed[0],
      signed[1],
      instance.workspace,
    );
    return instance.read(signature, checkStatus(length));
  });
}
