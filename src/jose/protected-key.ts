// Encrypts and decrypts a secret JWK as a JWE (RFC 7517, section 7). WebCrypto performs all the
// cryptography.
import { getRandomBytes } from '../engine/random.ts';
import { HeadsignError } from '../errors.ts';
import { createTypeError } from '../keys/arguments.ts';
import { encodeBase64url } from '../keys/base64url.ts';
import { getSubtleCrypto } from '../keys/webcrypto.ts';
import type { SecretJwk, SecretKey } from '../types.ts';
import { checkSecretKey } from './arguments.ts';
import { encodeText } from './compact.ts';
import { decodeUtf8, encodeUtf8, parseJsonObject } from './encoding.ts';
import {
  CONTENT_ALGORITHM,
  IV_BYTES,
  KEY_WRAP_ALGORITHM,
  parseJwe,
  PBES2_ALGORITHM,
} from './jwe.ts';
import { getUsageMembers } from './jwk.ts';
import { keyId } from './key-id.ts';
import { getWrappingKey, readKeyProtection, type WrappingKey } from './wrapping-key.ts';

const SALT_BYTES = 16;
const ITERATIONS = 250_000;

const createKeyError = (reason: string) =>
  new HeadsignError('INVALID_KEY', `The protected key is ${reason}`);

const createGcmParameters = (iv: Uint8Array<ArrayBuffer>, encodedHeader: string) => ({
  name: 'AES-GCM',
  iv,
  additionalData: encodeUtf8(encodedHeader),
});

/**
 * Encrypts `secretKey` as a compact JWE, under a passphrase or a 256-bit AES-KW `CryptoKey`. The
 * JWE permits an offline brute-force attack, so a passphrase must have high entropy.
 * @throws `HeadsignError`: `INVALID_ARGUMENT`, `KEY_DESTROYED`, `NO_RANDOMNESS`,
 * `WEBCRYPTO_UNAVAILABLE`.
 * @example
 * ```ts
 * const algorithm = { name: 'AES-KW', length: 256 };
 * const wrappingKey = await crypto.subtle.generateKey(algorithm, false, ['wrapKey', 'unwrapKey']);
 * const text = await encryptKey(secretKey, wrappingKey);
 * ```
 */
export async function encryptKey(
  secretKey: SecretKey,
  passphraseOrKey: string | WrappingKey,
): Promise<string> {
  checkSecretKey(secretKey);
  const protection = readKeyProtection(passphraseOrKey, 'wrapKey');
  const subtle = getSubtleCrypto();
  const randomBytes = getRandomBytes();
  const iv = randomBytes.subarray(-IV_BYTES);
  const salt = randomBytes.subarray(0, SALT_BYTES);
  const pbes2 = typeof protection === 'string' ? { salt, iterations: ITERATIONS } : undefined;
  const plaintext = encodeUtf8(JSON.stringify(secretKey.toJwk()));
  try {
    const header = {
      alg: pbes2 ? PBES2_ALGORITHM : KEY_WRAP_ALGORITHM,
      enc: CONTENT_ALGORITHM,
      cty: 'jwk+json',
      ...(pbes2 && { p2s: encodeBase64url(salt), p2c: ITERATIONS }),
      key_alg: secretKey.algorithm,
      key_id: await keyId(secretKey.publicKey),
    };
    const encodedHeader = encodeText(JSON.stringify(header));
    const wrappingKey = await getWrappingKey(protection, pbes2);
    const key = await subtle.generateKey({ name: 'AES-GCM', length: 256 }, true, ['encrypt']);
    const wrappedKey = new Uint8Array(await subtle.wrapKey('raw', key, wrappingKey, 'AES-KW'));
    const encrypted = await subtle.encrypt(createGcmParameters(iv, encodedHeader), key, plaintext);
    // A Firefox content script cannot call `subarray` on a view of WebCrypto's buffer.
    const ciphertext = new Uint8Array(encrypted, 0, plaintext.length);
    const tag = new Uint8Array(encrypted, plaintext.length);
    return [encodedHeader, ...[wrappedKey, iv, ciphertext, tag].map(encodeBase64url)].join('.');
  } finally {
    plaintext.fill(0);
  }
}

function createUnwrapError(protection: string | WrappingKey): HeadsignError {
  const isPassphrase = typeof protection === 'string';
  const hint =
    isPassphrase && /[\r\n]$/.test(protection) ? '; the passphrase ends in a line ending' : '';
  return new HeadsignError(
    'WRONG_PASSPHRASE',
    `The ${isPassphrase ? 'passphrase' : 'CryptoKey'} is incorrect, or the protected key was modified${hint}`,
  );
}

/**
 * Decrypts the protected key `text` with `passphraseOrKey`, and resolves to its JWK for
 * `importSecretKey`, which validates it.
 * @throws `HeadsignError`: `WRONG_PASSPHRASE` if decryption fails, `INVALID_KEY` if `text` is not a
 * protected key, `INVALID_ARGUMENT`, `WEBCRYPTO_UNAVAILABLE`.
 * @example
 * ```ts
 * using secretKey = await importSecretKey(await decryptKey(text, passphrase));
 * ```
 */
export async function decryptKey(
  text: string,
  passphraseOrKey: string | WrappingKey,
): Promise<SecretJwk> {
  if (typeof text !== 'string') throw createTypeError('The protected key', 'a string', text);
  const protection = readKeyProtection(passphraseOrKey, 'unwrapKey');
  const { encodedHeader, pbes2, wrappedKey, iv, ciphertextAndTag } = parseJwe(text, createKeyError);
  const subtle = getSubtleCrypto();
  const wrappingKey = await getWrappingKey(protection, pbes2);
  const key = await subtle
    .unwrapKey('raw', wrappedKey, wrappingKey, 'AES-KW', 'AES-GCM', false, ['decrypt'])
    .catch(() => Promise.reject(createUnwrapError(protection)));
  const plaintext = new Uint8Array(
    await subtle
      .decrypt(createGcmParameters(iv, encodedHeader), key, ciphertextAndTag)
      .catch(() => {
        const message = 'The protected key failed authentication';
        throw new HeadsignError('WRONG_PASSPHRASE', message);
      }),
  );
  const jwk = parseJsonObject(decodeUtf8(plaintext)) ?? {};
  plaintext.fill(0);
  const { kty, alg, pub, priv } = jwk;
  if (kty === 'AKP' && [alg, pub, priv].every((member) => typeof member === 'string')) {
    return { kty, alg, pub, priv, ...getUsageMembers(jwk) } as SecretJwk;
  }
  throw createKeyError('not a secret JWK whose "kty" is "AKP"');
}
