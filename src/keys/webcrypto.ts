import { HeadsignError } from '../errors.ts';

/** @throws `WEBCRYPTO_UNAVAILABLE` if the runtime has no `crypto.subtle`. */
export function getSubtleCrypto(): SubtleCrypto {
  const subtle = (globalThis as { crypto?: Partial<Crypto> }).crypto?.subtle;
  if (subtle) return subtle;
  const message = 'crypto.subtle is missing; a page requires https: or localhost';
  throw new HeadsignError('WEBCRYPTO_UNAVAILABLE', message);
}
