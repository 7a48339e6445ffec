import { copyBytes } from '../engine/bytes.ts';
import { HeadsignError } from '../errors.ts';
import { createTypeError } from '../keys/arguments.ts';
import { CHECK_IMPORT } from '../keys/brands.ts';
import type { CheckImport } from '../keys/key-input.ts';
import {
  PEM_ALGORITHMS,
  type PemAlgorithm,
  type PemAlgorithmId,
  SUPPORTED_ALGORITHMS,
} from './algorithms.ts';
import { decodeArmor } from './armor.ts';
import { createDerError, decodeOid, readElement, readLastElement } from './der.ts';

/** The input length limit. A PEM key has under 600 characters, but other text may surround it. */
const MAX_TEXT_LENGTH = 65_536;

export interface DecodedPem {
  algorithm: PemAlgorithmId;
  type: 'public' | 'secret';
  /**
   * The raw key, for `importPublicKey` or `importSecretKey`. Wipe a secret key after its import.
   */
  bytes: Uint8Array<ArrayBuffer>;
}

interface KeyInfo {
  id: PemAlgorithmId;
  /** A view of the DER bytes. */
  key: Uint8Array;
  embeddedPublicKey?: Uint8Array;
}

function readAlgorithmIdentifier(bytes: Uint8Array): [PemAlgorithm, remainder: Uint8Array] {
  const [identifier, remainder] = readElement(bytes, 'SEQUENCE', 'AlgorithmIdentifier');
  const [content, parameters] = readElement(identifier, 'OBJECT IDENTIFIER', 'algorithm');
  const oid = decodeOid(content);
  const algorithm = PEM_ALGORITHMS.find((candidate) => candidate.oid === oid);
  if (!algorithm) {
    const message = `The PEM block must be ${SUPPORTED_ALGORITHMS}; received a key with the OID ${oid}`;
    throw new HeadsignError('UNSUPPORTED', message);
  }
  if (parameters.length > 0) throw createDerError('the algorithm parameters must be absent');
  return [algorithm, remainder];
}

function decodeSpki(der: Uint8Array): KeyInfo {
  const fields = readLastElement(der, 'SEQUENCE', 'SubjectPublicKeyInfo');
  const [{ id, publicKeyBytes }, remainder] = readAlgorithmIdentifier(fields);
  const bitString = readLastElement(remainder, 'BIT STRING', 'subjectPublicKey');
  if (bitString[0] !== 0) throw createDerError('subjectPublicKey must have no unused bits');
  const key = bitString.subarray(1);
  if (key.length === publicKeyBytes) return { id, key };
  const message = `The public key of ${id} must be ${publicKeyBytes} bytes; received ${key.length}`;
  throw new HeadsignError('INVALID_KEY', message);
}

function decodePkcs8(der: Uint8Array): KeyInfo {
  const fields = readLastElement(der, 'SEQUENCE', 'PrivateKeyInfo');
  const [version, afterVersion] = readElement(fields, 'INTEGER', 'version');
  const [{ id, publicKeyBytes, secretKeyBytes }, remainder] = readAlgorithmIdentifier(afterVersion);
  if (version.length !== 1 || version[0] !== 0) throw createDerError('version must be 0');
  const privateKey = readLastElement(remainder, 'OCTET STRING', 'privateKey');
  const keys = readLastElement(privateKey, 'OCTET STRING', 'the content of privateKey');
  if (keys.length === secretKeyBytes) return { id, key: keys };
  if (keys.length !== secretKeyBytes + publicKeyBytes) {
    const message = `The secret key of ${id} must be ${secretKeyBytes} bytes, or ${secretKeyBytes + publicKeyBytes} with its public key; received ${keys.length}`;
    throw new HeadsignError('INVALID_KEY', message);
  }
  const embeddedPublicKey = copyBytes(keys.subarray(secretKeyBytes));
  // An MQOM secret key starts with its public key. For FAEST, `importSecretKey` does the check.
  if (id.startsWith('mqom') && embeddedPublicKey.some((byte, index) => byte !== keys[index])) {
    throw new HeadsignError('INVALID_KEY', 'The secret key is inconsistent with its public key');
  }
  return { id, key: keys.subarray(0, secretKeyBytes), embeddedPublicKey };
}

/**
 * Decodes the one SPKI or unencrypted PKCS#8 block in `text`, which has at most 65,536 characters.
 *
 * Pass `bytes` itself to the import function, not a copy. The import function then rejects a
 * mismatched `algorithm` or `type`, and a secret key that is inconsistent with the public key in
 * the block.
 * @throws `HeadsignError`: `INVALID_KEY` for malformed text; `UNSUPPORTED` for an unsupported label
 * or algorithm; `INVALID_ARGUMENT`.
 * @example
 * ```ts
 * const { algorithm, bytes } = decodePem(await readFile('public.pem', 'utf8'));
 * const publicKey = await importPublicKey(algorithm, bytes);
 * ```
 */
export function decodePem(text: string): DecodedPem {
  if (typeof text !== 'string' || text.length > MAX_TEXT_LENGTH) {
    throw createTypeError('The PEM text', `a string of length at most ${MAX_TEXT_LENGTH}`, text);
  }
  const { type, der } = decodeArmor(text);
  try {
    const { id, key, embeddedPublicKey } = type === 'public' ? decodeSpki(der) : decodePkcs8(der);
    // A length check is insufficient: most FAEST parameter sets have public and secret keys of
    // equal length, so a secret key could be imported, and then published, as a public key.
    const checkImport: CheckImport = (expectedId, expectedType) => {
      if (expectedId === id && expectedType === type) return embeddedPublicKey;
      const message = `Expected a ${expectedType} key of ${expectedId}; received a ${type} key of ${id}`;
      throw new HeadsignError('INVALID_KEY', message);
    };
    const bytes = Object.defineProperty(copyBytes(key), CHECK_IMPORT, { value: checkImport });
    return { algorithm: id, type, bytes };
  } finally {
    der.fill(0);
  }
}
