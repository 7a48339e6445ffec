import { HeadsignError } from '../errors.ts';
import { createTypeError } from '../keys/arguments.ts';
import { isPublicKey, isSecretKey } from '../keys/brands.ts';
import type { PublicKey, SecretKey } from '../types.ts';
import { PEM_ALGORITHMS, SUPPORTED_ALGORITHMS } from './algorithms.ts';
import { encodeArmor } from './armor.ts';
import { encodeElement, encodeOid } from './der.ts';

function encodeAlgorithmIdentifier(id: string): Uint8Array {
  const algorithm = PEM_ALGORITHMS.find((candidate) => candidate.id === id);
  if (!algorithm) {
    const message = `PEM requires an OID, so the key must be ${SUPPORTED_ALGORITHMS}; received the algorithm ${id}`;
    throw new HeadsignError('UNSUPPORTED', message);
  }
  return encodeElement('SEQUENCE', encodeElement('OBJECT IDENTIFIER', encodeOid(algorithm.oid)));
}

/**
 * Encodes `key` as SubjectPublicKeyInfo (RFC 5280, section 4.1). A BIT STRING starts with its
 * unused bit count.
 */
const encodeSpki = (key: PublicKey) =>
  encodeElement(
    'SEQUENCE',
    encodeAlgorithmIdentifier(key.algorithm),
    encodeElement('BIT STRING', Uint8Array.of(0), key.toBytes()),
  );

/**
 * Encodes `key` as PrivateKeyInfo (RFC 5208, section 5) of version 0. oqs-provider appends the
 * public key.
 */
const encodePkcs8 = (key: SecretKey) =>
  encodeElement(
    'SEQUENCE',
    encodeElement('INTEGER', Uint8Array.of(0)),
    encodeAlgorithmIdentifier(key.algorithm),
    encodeElement(
      'OCTET STRING',
      encodeElement('OCTET STRING', key.toBytes(), key.publicKey.toBytes()),
    ),
  );

/**
 * Encodes a public `key` as SPKI, or a secret `key` as unencrypted PKCS#8, as oqs-provider does.
 * @throws `HeadsignError`: `UNSUPPORTED` for an algorithm with no OID, `KEY_DESTROYED`,
 * `INVALID_ARGUMENT`.
 * @example
 * ```ts
 * const { publicKey } = await generateKeyPair('mqom3-cat1-gf16-fast-ct');
 * await writeFile('public.pem', encodePem(publicKey));
 * ```
 */
export function encodePem(key: PublicKey | SecretKey): string {
  if (isPublicKey(key)) return encodeArmor('public', encodeSpki(key));
  if (!isSecretKey(key)) throw createTypeError('key', 'a PublicKey or a SecretKey', key);
  const der = encodePkcs8(key);
  try {
    return encodeArmor('secret', der);
  } finally {
    der.fill(0);
  }
}
