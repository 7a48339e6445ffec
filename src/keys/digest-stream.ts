import type { PublicKey, Source, StreamOptions } from '../types.ts';
import { callInternalMethod, DIGEST } from './brands.ts';

/**
 * Resolves to the digest that `publicKey.verifyStream` would verify, so that `source` is read once
 * for many keys. It hashes with the module of `publicKey`, on the workers of `pool` if `pool` is
 * defined.
 */
export async function digestStream(
  publicKey: PublicKey,
  source: Source,
  options: Omit<StreamOptions, 'context'>,
  pool?: object,
): Promise<Uint8Array> {
  return pool
    ? callInternalMethod<Promise<Uint8Array>>(pool, DIGEST, publicKey, source, options)
    : callInternalMethod<Promise<Uint8Array>>(publicKey, DIGEST, source, options);
}
