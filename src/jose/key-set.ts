// Exports public keys as a JWK Set (RFC 7517, section 5).
import type { PublicJwk, PublicKey } from '../types.ts';
import { getKeyIndex, readKeyList } from './key-list.ts';

/** A JWK Set (RFC 7517, section 5). */
export interface KeySet<Id extends string = string> {
  keys: (PublicJwk<Id> & { kid: string })[];
}

/**
 * Resolves to the JWK Set of `publicKeys`, each with its `keyId` as `kid`. `importKeySet` reads it.
 * @throws `HeadsignError`: `INVALID_ARGUMENT`, also for a secret key; `WEBCRYPTO_UNAVAILABLE`.
 * @example
 * ```ts
 * const response = Response.json(await exportKeySet([currentKey, nextKey]));
 * ```
 */
export async function exportKeySet<Id extends string>(
  publicKeys: PublicKey<Id> | readonly PublicKey<Id>[],
): Promise<KeySet<Id>> {
  const { byId } = await getKeyIndex(readKeyList(publicKeys));
  return { keys: Array.from(byId, ([kid, key]) => ({ ...key.toJwk(), kid })) };
}
