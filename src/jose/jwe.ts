// Parses a protected key, a compact JWE (RFC 7516), without decrypting it.
import { decodeBase64url } from '../keys/base64url.ts';
import { decodeHeader, MAX_COMPACT_LENGTH } from './compact.ts';
import { diagnoseDelimiters, type JsonObject } from './encoding.ts';

/** The values of `alg` for a passphrase and for a `CryptoKey`, and the value of `enc`. */
export const PBES2_ALGORITHM = 'PBES2-HS512+A256KW';
export const KEY_WRAP_ALGORITHM = 'A256KW';
export const CONTENT_ALGORITHM = 'A256GCM';

export const IV_BYTES = 12;
const TAG_BYTES = 16;
const WRAPPED_KEY_BYTES = 40;
/** The minimum length of `p2s` (RFC 7518, section 4.8.1.1). */
const MIN_SALT_BYTES = 8;
/** The maximum value of `p2c`, which is unauthenticated and determines the decryption time. */
const MAX_ITERATIONS = 5_000_000;

export interface Pbes2Parameters {
  salt: Uint8Array;
  iterations: number;
}

export interface Jwe {
  header: JsonObject;
  /** The additional authenticated data. */
  encodedHeader: string;
  /** `undefined` if `alg` is `A256KW`. */
  pbes2: Pbes2Parameters | undefined;
  wrappedKey: Uint8Array<ArrayBuffer>;
  iv: Uint8Array<ArrayBuffer>;
  ciphertextAndTag: Uint8Array<ArrayBuffer>;
}

/** Creates an error from `reason`, which completes "The protected key is" and quotes no input. */
type CreateError = (reason: string) => Error;

function diagnoseSyntax(text: string): string {
  if (text === '') return 'empty';
  if (text.startsWith('{')) return 'JSON, possibly an unencrypted key; expected a compact JWE';
  const rest = text.replace(/^([\w-]*\.){4}[\w-]{22}(?![\w-])/, '');
  if (rest !== text)
    return `followed by ${/^\s+eyJ/.test(rest) ? 'a second JWE' : 'unexpected text'}`;
  if (/\s/.test(text)) return 'split by white space; remove the line wrapping';
  return 'not five parts of canonical unpadded base64url; possibly truncated';
}

function readPbes2Parameters({ p2s, p2c }: JsonObject, createError: CreateError): Pbes2Parameters {
  if (typeof p2c !== 'number' || !Number.isInteger(p2c) || p2c < 1 || p2c > MAX_ITERATIONS) {
    throw createError(`unsupported; its "p2c" must be an integer from 1 to ${MAX_ITERATIONS}`);
  }
  const salt = decodeBase64url(p2s);
  if (salt && salt.length >= MIN_SALT_BYTES) return { salt, iterations: p2c };
  throw createError(`malformed; its "p2s" must be at least ${MIN_SALT_BYTES} bytes in base64url`);
}

export function parseJwe(content: string, createError: CreateError): Jwe {
  if (content.length > MAX_COMPACT_LENGTH) throw createError('over the limit of 1 MiB');
  const text = content.trim();
  const [encodedHeader = '', ...parts] = text.split('.', 6);
  const [wrappedKey, iv, ciphertext, tag] = parts.map(decodeBase64url);
  const isCompact = parts.length === 4 && !/[^\w-]/.test(encodedHeader);
  if (!isCompact || !wrappedKey || !iv || !ciphertext || !tag) {
    throw createError(diagnoseDelimiters(text) ?? diagnoseSyntax(text));
  }
  const header = decodeHeader(encodedHeader, (found) => createError(`malformed; it has ${found}`));
  const { alg, enc } = header;
  const isSupported = alg === PBES2_ALGORITHM || alg === KEY_WRAP_ALGORITHM;
  if (!isSupported || enc !== CONTENT_ALGORITHM || 'zip' in header || 'crit' in header) {
    throw createError(
      `unsupported; expected "alg" ${PBES2_ALGORITHM} or ${KEY_WRAP_ALGORITHM}, "enc" ${CONTENT_ALGORITHM}, and no "zip" or "crit"`,
    );
  }
  const pbes2 = alg === PBES2_ALGORITHM ? readPbes2Parameters(header, createError) : undefined;
  if (
    wrappedKey.length !== WRAPPED_KEY_BYTES ||
    iv.length !== IV_BYTES ||
    tag.length !== TAG_BYTES
  ) {
    throw createError(
      'malformed or truncated; its encrypted key, IV and tag must be 40, 12 and 16 bytes',
    );
  }
  const ciphertextAndTag = new Uint8Array(ciphertext.length + TAG_BYTES);
  ciphertextAndTag.set(ciphertext);
  ciphertextAndTag.set(tag, ciphertext.length);
  return { header, encodedHeader, pbes2, wrappedKey, iv, ciphertextAndTag };
}
