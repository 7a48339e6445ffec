// Parses the arguments of `importPublicKey` and `importSecretKey`: an id with bytes or a JWK, or a
// JWK.
import { copyBytes } from '../engine/bytes.ts';
import { HeadsignError } from '../errors.ts';
import type { Algorithm } from '../types.ts';
import {
  createTypeError,
  describeName,
  describeValue,
  getKeyLength,
  isRecord,
  type KeyKind,
  readKey,
} from './arguments.ts';
import { decodeBase64url } from './base64url.ts';
import { CHECK_IMPORT } from './brands.ts';
import type { Catalog, CatalogEntry } from './catalog.ts';
import { decodeSecretBase64 } from './secret-base64.ts';

type Jwk = Record<string, unknown>;

export interface KeyInput {
  entry: CatalogEntry;
  /** A private copy of the key, whose length has been checked. */
  bytes: Uint8Array;
  /** The `pub` of a secret JWK, or the public key in a PKCS#8 structure. */
  claimedPublicKey?: Uint8Array | undefined;
}

/**
 * Throws `INVALID_KEY` unless the decoded PEM key matches `id` and `kind`. Returns any embedded
 * public key.
 */
export type CheckImport = (id: string, kind: KeyKind) => Uint8Array | undefined;

const createJwkError = (expected: string, received: string) =>
  new HeadsignError('INVALID_KEY', `Expected a JWK ${expected}; received ${received}`);

function decodeKeyMember(text: unknown, algorithm: Algorithm, kind: KeyKind): Uint8Array {
  const length = getKeyLength(algorithm, kind);
  const isPublic = kind === 'public';
  const bytes = isPublic ? decodeBase64url(text) : decodeSecretBase64(text, length);
  if (bytes?.length === length) return bytes;
  throw createJwkError(
    `whose "${isPublic ? 'pub' : 'priv'}" is ${length} bytes in canonical unpadded base64url`,
    describeValue(text),
  );
}

function describeKeyType({ kty, keys, publicKey }: Jwk): string {
  if (kty === undefined && keys) return 'a JWK Set; use importKeySet';
  if (kty === undefined && publicKey) return 'a key object or its JSON; use toJwk()';
  return describeName(kty);
}

/** Whether `use` and `key_ops` (RFC 7517, sections 4.2 and 4.3) are absent or allow `operation`. */
export function allowsOperation({ use, key_ops }: Jwk, operation: 'sign' | 'verify'): boolean {
  const operations = key_ops ?? [operation];
  return (use ?? 'sig') === 'sig' && Array.isArray(operations) && operations.includes(operation);
}

/** `getEntry` maps the JWK's `alg` to the algorithm that the caller expects. */
export function readJwk(
  jwk: Jwk,
  kind: KeyKind,
  getEntry: (alg: string) => CatalogEntry,
): KeyInput {
  const { kty, alg, pub, priv } = jwk;
  if (kty !== 'AKP') throw createJwkError('whose "kty" is "AKP"', describeKeyType(jwk));
  if (typeof alg !== 'string') throw createJwkError('whose "alg" is an id', describeValue(alg));
  const entry = getEntry(alg);
  const { algorithm } = entry;
  if (alg !== algorithm.id) {
    // The shortest encoded key has 43 characters, so no key is quoted.
    const received = /^[\w+-]{1,42}$/.test(alg) ? `"${alg}"` : describeValue(alg);
    throw createJwkError(`whose "alg" is "${algorithm.id}"`, received);
  }
  const isPublic = kind === 'public';
  // Many serialisers write an absent member as null.
  if (isPublic && priv != null) throw createJwkError('without "priv"', 'a secret key');
  if (!isPublic && priv == null) throw createJwkError('with "priv"', 'a public key');
  const operation = isPublic ? 'verify' : 'sign';
  if (!allowsOperation(jwk, operation)) {
    const received = `"use" ${describeName(jwk.use)} and "key_ops" ${describeValue(jwk.key_ops)}`;
    throw createJwkError(`whose "use" and "key_ops" allow "${operation}"`, received);
  }
  const publicKey = decodeKeyMember(pub, algorithm, 'public');
  if (isPublic) return { entry, bytes: publicKey };
  return { entry, bytes: decodeKeyMember(priv, algorithm, kind), claimedPublicKey: publicKey };
}

/** The error hint if `value` is JSON text, PEM or a protected key instead of a JWK or a JWK Set. */
export function getStringHint(value: unknown): string | undefined {
  const text = typeof value === 'string' ? value.trimStart() : '';
  if (text.startsWith('{')) return 'pass it to JSON.parse first';
  if (text.startsWith('-----')) return 'pass it to decodePem first';
  return /^eyJ[\w-]*\./.test(text) ? 'pass a protected key to decryptKey first' : undefined;
}

export function readKeyInput(
  { getEntry }: Catalog,
  kind: KeyKind,
  idOrJwk: unknown,
  key: unknown,
): KeyInput {
  if (key === undefined) {
    if (isRecord(idOrJwk)) return readJwk(idOrJwk, kind, getEntry);
    const expected = 'an algorithm id and a key, or a JWK object';
    throw createTypeError('The arguments', expected, idOrJwk, getStringHint(idOrJwk));
  }
  const entry = getEntry(idOrJwk);
  if (isRecord(key)) return readJwk(key, kind, () => entry);
  const hint = getStringHint(key);
  if (hint) throw createTypeError('key', 'bytes or a JWK object', key, hint);
  const checkImport = (Object(key) as { [CHECK_IMPORT]?: CheckImport })[CHECK_IMPORT];
  const claimedPublicKey = checkImport?.(entry.algorithm.id, kind);
  return { entry, bytes: copyBytes(readKey(key, entry.algorithm, kind)), claimedPublicKey };
}
