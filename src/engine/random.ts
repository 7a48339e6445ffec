import { HeadsignError } from '../errors.ts';

export const RANDOM_BYTES = 32;

/** Returns `RANDOM_BYTES` bytes from the host's random source. The caller wipes them. */
export function getRandomBytes(): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(RANDOM_BYTES);
  try {
    crypto.getRandomValues(bytes);
    return bytes;
  } catch (cause) {
    bytes.fill(0);
    const message = 'crypto.getRandomValues is missing or failed';
    throw new HeadsignError('NO_RANDOMNESS', message, { cause });
  }
}
