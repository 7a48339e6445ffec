// Obtains the AES-KW key of a protected key: the caller's `CryptoKey`, or a passphrase-derived key.
import { HeadsignError } from '../errors.ts';
import { createArgumentError, createTypeError, getTypeTag } from '../keys/arguments.ts';
import { getSubtleCrypto } from '../keys/webcrypto.ts';
import { encodeUtf8 } from './encoding.ts';
import { PBES2_ALGORITHM, type Pbes2Parameters } from './jwe.ts';

/** A structural type for WebCrypto's `CryptoKey`, independent of the DOM and Node typings. */
export interface WrappingKey {
  readonly algorithm: { readonly name: string };
  readonly extractable: boolean;
  readonly type: string;
  readonly usages: readonly string[];
}

type Usage = 'wrapKey' | 'unwrapKey';

function readPassphrase(passphrase: string, usage: Usage): string {
  // U+FFFD replaces every invalid sequence, so distinct passphrases would derive the same key.
  if (!passphrase.isWellFormed() || passphrase.includes('\ufffd')) {
    throw createArgumentError(
      'passphrase must not contain a lone surrogate or U+FFFD; check its encoding',
    );
  }
  // Decryption accepts control characters, because stored keys may have such passphrases.
  if (usage === 'wrapKey' && /\p{Cc}/u.test(passphrase)) {
    throw createArgumentError(
      'passphrase must not contain a control character, such as a line ending',
    );
  }
  return passphrase.normalize('NFC');
}

/**
 * Validates `value`, and returns it as a passphrase in NFC or as a 256-bit AES-KW key that allows
 * `usage`.
 */
export function readKeyProtection(value: unknown, usage: Usage): string | CryptoKey {
  if (typeof value === 'string' && value !== '') return readPassphrase(value, usage);
  if (getTypeTag(value) !== 'CryptoKey') {
    throw createTypeError('passphrase', 'a non-empty string or a CryptoKey', value);
  }
  const { algorithm, usages } = value as CryptoKey;
  const { name, length } = algorithm as Partial<AesKeyAlgorithm>;
  if (name === 'AES-KW' && length === 256 && usages.includes(usage)) return value as CryptoKey;
  throw createArgumentError(
    `The CryptoKey must be AES-KW of 256 bits with the usage ${usage}; received ${name} of ${length} bits with ${usages.join()}`,
  );
}

/** Derives the AES-KW key from `passphrase` with PBKDF2 (RFC 7518, section 4.8). */
async function deriveWrappingKey(passphrase: string, { salt, iterations }: Pbes2Parameters) {
  const subtle = getSubtleCrypto();
  const prefixedSalt = Uint8Array.from([...encodeUtf8(PBES2_ALGORITHM), 0, ...salt]);
  const bytes = encodeUtf8(passphrase);
  try {
    return await subtle.deriveKey(
      { name: 'PBKDF2', hash: 'SHA-512', salt: prefixedSalt, iterations },
      await subtle.importKey('raw', bytes, 'PBKDF2', false, ['deriveKey']),
      { name: 'AES-KW', length: 256 },
      false,
      ['wrapKey', 'unwrapKey'],
    );
  } catch (cause) {
    const message = `WebCrypto rejected AES-KW, or PBKDF2 with ${iterations} iterations; use a CryptoKey`;
    throw new HeadsignError('WEBCRYPTO_UNAVAILABLE', message, { cause });
  } finally {
    bytes.fill(0);
  }
}

/** `pbes2` is defined if the protected key is encrypted under a passphrase. */
export async function getWrappingKey(
  protection: string | CryptoKey,
  pbes2: Pbes2Parameters | undefined,
): Promise<CryptoKey> {
  if (typeof protection === 'string' && pbes2) return deriveWrappingKey(protection, pbes2);
  if (typeof protection !== 'string' && !pbes2) return protection;
  const [expected, received] = pbes2 ? ['passphrase', 'CryptoKey'] : ['CryptoKey', 'passphrase'];
  throw createArgumentError(
    `The protected key is encrypted under a ${expected}; received a ${received}`,
  );
}
