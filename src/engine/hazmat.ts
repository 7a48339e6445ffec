// Calls the specifications' functions, for which the caller supplies the seed and the coins.
// Messages are not framed, and expanded keys are not cached.
import { HeadsignError } from '../errors.ts';
import { INVALID_SIGNATURE, OK } from './abi.ts';
import { isAllZero } from './bytes.ts';
import type { Instance } from './instance.ts';
import { checkKeyStatus, type RawKeyPair, runKeygen } from './keys.ts';

function writeFixedLength(
  instance: Instance,
  bytes: Uint8Array,
  length: number,
  name: string,
): number {
  if (bytes.length === length) return instance.write(bytes);
  throw new HeadsignError(
    'INVALID_ARGUMENT',
    `${name} must be ${length} bytes; received ${bytes.length}`,
  );
}

export function generateFromSpecSeed(instance: Instance, id: string, seed: Uint8Array): RawKeyPair {
  const pair = instance.call(id, 'secret', (scheme) => {
    const pointer = writeFixedLength(instance, seed, scheme.seedBytes, 'seed');
    if (isAllZero(seed)) {
      throw new HeadsignError('INVALID_ARGUMENT', 'seed is all zero; expected random bytes');
    }
    return runKeygen(instance, scheme, pointer);
  });
  if (!pair)
    throw new HeadsignError('SEED_REJECTED', `${id} rejects this seed; retry with a new seed`);
  return pair;
}

export function signWithCoins(
  instance: Instance,
  id: string,
  secretKey: Uint8Array,
  message: Uint8Array,
  coins: Uint8Array,
): Uint8Array<ArrayBuffer> {
  return instance.call(id, 'secret', (scheme) => {
    const signature = instance.allocate(scheme.signatureBytes);
    const length = instance.wasm.sign(
      scheme.pointer,
      signature,
      instance.write(secretKey),
      0,
      instance.write(message),
      message.length,
      writeFixedLength(instance, coins, scheme.coinBytes, 'coins'),
      instance.workspace,
    );
    return instance.read(signature, checkKeyStatus(length, id, 'secret'));
  });
}

export function verifyUnframedMessage(
  instance: Instance,
  id: string,
  publicKey: Uint8Array,
  message: Uint8Array,
  signature: Uint8Array,
): boolean {
  return instance.call(id, 'public', (scheme) => {
    const status = instance.wasm.verify(
      scheme.pointer,
      instance.write(signature),
      signature.length,
      instance.write(publicKey),
      0,
      instance.write(message),
      message.length,
      instance.workspace,
    );
    return status !== INVALID_SIGNATURE && checkKeyStatus(status, id, 'public') === OK;
  });
}
