// Signs and verifies on a WebAssembly instance, with validated keys.
import { HeadsignError } from '../errors.ts';
import { INVALID_SIGNATURE, OK } from './abi.ts';
import { deriveCoins, type Span } from './derive.ts';
import { hasReservedPrefix } from './frame.ts';
import { checkStatus, type Instance } from './instance.ts';
import { getRandomBytes } from './random.ts';

/** A validated public key. `Instance.getExpandedKey` caches by the identity of `publicKey`. */
export interface KeyRef {
  readonly id: string;
  readonly publicKey: Uint8Array;
}

/**
 * Copies `header || body` into linear memory. Returns `undefined` if `header` is empty and `body`
 * has the reserved prefix. The check reads the copy, because another thread may write to `body`.
 */
function writeSignedBytes(instance: Instance, header: Uint8Array, body: Uint8Array) {
  const length = header.length + body.length;
  const pointer = instance.allocate(length);
  instance.heap.set(body, pointer + header.length);
  if (header.length > 0) instance.heap.set(header, pointer);
  else if (hasReservedPrefix(instance.heap, pointer, length)) return undefined;
  return [pointer, length] as const;
}

/** Like `writeSignedBytes`, but throws `RESERVED_PREFIX` instead of returning `undefined`. */
export function writeBytesToSign(instance: Instance, header: Uint8Array, body: Uint8Array): Span {
  const span = writeSignedBytes(instance, header, body);
  if (span) return span;
  const message = 'message starts with the prefix reserved for frames; sign it with a context';
  throw new HeadsignError('RESERVED_PREFIX', message);
}

export function signBytes(
  instance: Instance,
  key: KeyRef,
  secretKey: Uint8Array,
  header: Uint8Array,
  body: Uint8Array,
): Uint8Array<ArrayBuffer> {
  return instance.call(key.id, 'secret', (scheme) => {
    const signed = writeBytesToSign(instance, header, body);
    const expandedKey = instance.getExpandedKey(scheme, key.publicKey);
    const sk = instance.write(secretKey);
    // The coins depend on the signed bytes, so two messages never share coins, even if the random
    // source repeats. For a deterministic scheme, `coinBytes` is 0.
    const coins =
      scheme.coinBytes && deriveCoins(instance, scheme, false, sk, getRandomBytes(), signed);
    const signature = instance.allocate(scheme.signatureBytes);
    const length = instance.wasm.sign(
      scheme.pointer,
      signature,
      sk,
      expandedKey,
      signed[0],
      signed[1],
      coins,
      instance.workspace,
    );
    return instance.read(signature, checkStatus(length));
  });
}

export function verifyBytes(
  instance: Instance,
  key: KeyRef,
  header: Uint8Array,
  body: Uint8Array,
  signature: Uint8Array,
): boolean {
  return instance.call(key.id, 'public', (scheme) => {
    const signed = writeSignedBytes(instance, header, body);
    if (!signed) return false;
    const status = instance.wasm.verify(
      scheme.pointer,
      instance.write(signature),
      signature.length,
      instance.write(key.publicKey),
      instance.getExpandedKey(scheme, key.publicKey),
      signed[0],
      signed[1],
      instance.workspace,
    );
    return status !== INVALID_SIGNATURE && checkStatus(status) === OK;
  });
}
