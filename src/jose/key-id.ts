// Computes key ids, which are RFC 7638 thumbprints.
import { encodeBase64url } from '../keys/base64url.ts';
import { getSubtleCrypto } from '../keys/webcrypto.ts';
import type { PublicJwk, PublicKey } from '../types.ts';
import { checkPublicKey } from './arguments.ts';
import { encodeUtf8 } from './encoding.ts';

/** A string that passes `isKeyId` or `isAlgorithmId` is safe to display, even if untrusted. */
export const isKeyId = (value: unknown): value is string =>
  typeof value === 'string' && /^[\w-]{43}$/.test(value);
export const isAlgorithmId = (value: unknown): value is string =>
  typeof value === 'string' && /^[\w.+-]{1,64}$/.test(value);

/** Hashes the members that RFC 9964 requires for the key type `AKP`. */
export async function computeThumbprint({ alg, kty, pub }: PublicJwk): Promise<string> {
  const json = encodeUtf8(JSON.stringify({ alg, kty, pub }));
  return encodeBase64url(new Uint8Array(await getSubtleCrypto().digest('SHA-256', json)));
}

/** Caches each key's id as a promise, so that concurrent first calls share one digest. */
const keyIds = /* @__PURE__ */ new WeakMap<PublicKey, Promise<string>>();

/**
 * Resolves to the RFC 7638 SHA-256 thumbprint of `publicKey`. The `kid` of an imported JWK is
 * ignored.
 * @throws `HeadsignError`: `INVALID_ARGUMENT`, `WEBCRYPTO_UNAVAILABLE`.
 * @example
 * ```ts
 * console.log(`Signed by ${await keyId(publicKey)}`);
 * ```
 */
export async function keyId(publicKey: PublicKey): Promise<string> {
  checkPublicKey(publicKey);
  let id = keyIds.get(publicKey);
  if (!id) {
    keyIds.set(publicKey, (id = computeThumbprint(publicKey.toJwk())));
    id.catch(() => keyIds.delete(publicKey));
  }
  return id;
}
