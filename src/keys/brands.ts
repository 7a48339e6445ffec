// Recognises keys from any entry point or copy of the library, without importing the engine.
import { hasBrand } from '../errors.ts';
import type { PublicKey, SecretKey } from '../types.ts';
import { createArgumentError } from './arguments.ts';

export const PUBLIC_KEY = /* @__PURE__ */ Symbol.for('headsign.PublicKey');
export const SECRET_KEY = /* @__PURE__ */ Symbol.for('headsign.SecretKey');

/**
 * Whether `value` is a public key from any entry point or copy of the library.
 * @example
 * ```ts
 * const key = isPublicKey(input) ? input : await importPublicKey(input);
 * ```
 */
export function isPublicKey(value: unknown): value is PublicKey {
  return hasBrand(value, PUBLIC_KEY);
}

/**
 * Whether `value` is a secret key from any entry point or copy of the library.
 * @example
 * ```ts
 * const publicKey = isSecretKey(key) ? key.publicKey : key;
 * ```
 */
export function isSecretKey(value: unknown): value is SecretKey {
  return hasBrand(value, SECRET_KEY);
}

/**
 * The method that returns a key's private state to the pool or to hazmat, in any copy of the
 * library. Increment the symbol's version suffix when that state or the modules' exports change.
 */
export const INTERNALS = /* @__PURE__ */ Symbol.for('headsign.internals.3');

/** The method of a public key or a pool that hashes a source, for `digestStream`. */
export const DIGEST = /* @__PURE__ */ Symbol.for('headsign.digest');

/** The option with which `signJws` permits `sign` to sign a JWS signing input. */
export const ALLOW_JWS = /* @__PURE__ */ Symbol.for('headsign.allowJws');

/** The method that `decodePem` adds to a key's bytes, and that the import functions call. */
export const CHECK_IMPORT = /* @__PURE__ */ Symbol.for('headsign.checkImport');

/** Calls `INTERNALS` or `DIGEST`, which a `target` from another version of the library may lack. */
export function callInternalMethod<Result>(
  target: object,
  name: symbol,
  ...args: unknown[]
): Result {
  const method = (target as Record<symbol, ((...args: unknown[]) => Result) | undefined>)[name];
  if (method) return method.apply(target, args);
  throw createArgumentError('The key or pool must be created by this version of headsign');
}
