// Signs and verifies compact JWS (RFC 7515). Tokens are signed with no context, so that other
// implementations can verify them.
import { HeadsignError } from '../errors.ts';
import { createArgumentError, createTypeError, readBytes, readOptions } from '../keys/arguments.ts';
import { decodeBase64url, encodeBase64url } from '../keys/base64url.ts';
import { ALLOW_JWS } from '../keys/brands.ts';
import type { Pool } from '../pool/types.ts';
import type { Bytes, PublicKey, SecretKey } from '../types.ts';
import { checkSecretKey, type PoolOption, readPool } from './arguments.ts';
import { decodeHeader, encodeText, MAX_COMPACT_LENGTH, MAX_HEADER_LENGTH } from './compact.ts';
import {
  diagnoseDelimiters,
  encodeUtf8,
  findExceededJsonLimit,
  type JsonObject,
} from './encoding.ts';
import { copyJsonObject } from './json-argument.ts';
import { isAlgorithmId, keyId } from './key-id.ts';
import { type Keys, readKeys, selectKeys, throwIfKidUnknown } from './key-selection.ts';

export interface SignJwsOptions extends PoolOption {
  /** Additional members of the protected header, other than `alg`, `kid`, `crit` and `b64`. */
  header?: object | undefined;
}

/** A token's signed header. `Verified.key` identifies the signer; `kid` is only a hint. */
export interface ProtectedHeader {
  alg: string;
  [member: string]: unknown;
}

export interface Verified<Payload, Key extends PublicKey = PublicKey> {
  payload: Payload;
  protectedHeader: ProtectedHeader;
  /** The trusted key that verified the signature. */
  key: Key;
}

const SIGN_OPTIONS: object = { [ALLOW_JWS]: true };

/** Creates an `INVALID_TOKEN` error whose message is "The token " followed by `predicate`. */
export const createTokenError = (predicate: string) =>
  new HeadsignError('INVALID_TOKEN', `The token ${predicate}`);

function readHeaderOption(value: unknown): JsonObject {
  if (value === undefined) return {};
  const header = copyJsonObject(value, 'header');
  const reservedName = ['alg', 'kid', 'crit', 'b64'].find((name) => name in header);
  if (reservedName) throw createArgumentError(`header must not set "${reservedName}"`);
  return header;
}

/**
 * Throws `MESSAGE_TOO_LARGE` if the part `name` has a `length` above `maxLength`, which `verifyJws`
 * would reject.
 */
function checkLength(name: string, length: number, maxLength = MAX_COMPACT_LENGTH): void {
  if (length <= maxLength) return;
  const message = `${name} must be at most ${maxLength} characters; received at least ${length}`;
  throw new HeadsignError('MESSAGE_TOO_LARGE', message);
}

function encodeHeader(header: JsonObject): string {
  const json = JSON.stringify(header);
  const encoded = encodeText(json);
  checkLength('The encoded header', encoded.length, MAX_HEADER_LENGTH);
  const exceededLimit = findExceededJsonLimit(json);
  if (exceededLimit) throw createArgumentError(`header must not have ${exceededLimit}`);
  return encoded;
}

/** Signs `payload`. The header's `typ` is `defaultType` unless `options.header` sets `typ`. */
export async function createToken(
  secretKey: SecretKey,
  payload: Uint8Array,
  defaultType: string,
  options: { header?: unknown; pool?: unknown },
): Promise<string> {
  checkSecretKey(secretKey);
  const members = readHeaderOption(options.header);
  const pool = readPool(options.pool);
  checkLength('The token', Math.ceil((payload.length * 4) / 3));
  const encodedPayload = encodeBase64url(payload);

  const kid = await keyId(secretKey.publicKey);
  const header = { alg: secretKey.algorithm, kid, typ: defaultType, ...members };
  const signingInput = `${encodeHeader(header)}.${encodedPayload}`;
  checkLength('The token', signingInput.length);
  const message = encodeUtf8(signingInput);
  const signature = await (pool
    ? pool.sign(secretKey, message, SIGN_OPTIONS)
    : secretKey.sign(message, SIGN_OPTIONS));
  const token = `${signingInput}.${encodeBase64url(signature)}`;
  checkLength('The token', token.length);
  return token;
}

/**
 * Signs `payload` as a compact JWS. Its `typ` is `JOSE` by default, so `verifyJwt` rejects it.
 * @throws `HeadsignError`: `INVALID_ARGUMENT`, `MESSAGE_TOO_LARGE` if the token would exceed 1 MiB
 * or its header 64 KiB, `WEBCRYPTO_UNAVAILABLE`, and the errors of `SecretKey.sign`.
 * @example
 * ```ts
 * const token = await signJws(secretKey, new TextEncoder().encode('order 1042'));
 * ```
 */
export async function signJws(
  secretKey: SecretKey,
  payload: Bytes,
  options?: SignJwsOptions,
): Promise<string> {
  const values = readOptions(options, ['header', 'pool']);
  return createToken(secretKey, readBytes(payload, 'payload'), 'JOSE', values);
}

function diagnoseSyntax(token: string): string {
  const delimiters = diagnoseDelimiters(token);
  if (delimiters) return `is ${delimiters}`;
  if (/^bearer /i.test(token)) return 'starts with "Bearer"; remove the prefix';
  if (/\s/.test(token)) return 'contains white space';
  return 'is not three parts of canonical unpadded base64url';
}

function parseToken(token: unknown) {
  if (typeof token !== 'string') throw createTypeError('token', 'a string', token);
  if (token.length > MAX_COMPACT_LENGTH) throw createTokenError('is over the limit of 1 MiB');
  const [encodedHeader = '', ...parts] = token.split('.', 4);
  const isCompact = parts.length === 2 && !/[^\w-]/.test(encodedHeader);
  const [payload, signature] = isCompact ? parts.map(decodeBase64url) : [];
  if (!payload || !signature) throw createTokenError(diagnoseSyntax(token));
  if (signature.length === 0) throw createTokenError('has an invalid signature');
  const header = decodeHeader(encodedHeader, (found) => createTokenError(`has ${found}`));
  if (!isAlgorithmId(header.alg)) throw createTokenError('has no algorithm id as its "alg"');
  if ('crit' in header || 'b64' in header) {
    throw createTokenError('has "crit" or "b64", which are unsupported');
  }
  const message = encodeUtf8(`${encodedHeader}.${parts[0]}`);
  return { protectedHeader: header as ProtectedHeader, payload, request: { message, signature } };
}

export async function verifyToken<Key extends PublicKey>(
  keys: Keys<Key>,
  token: string,
  pool: Pool | undefined,
): Promise<Verified<Uint8Array<ArrayBuffer>, Key>> {
  const trustedKeys = readKeys(keys);
  const { protectedHeader, payload, request } = parseToken(token);
  const { alg, kid } = protectedHeader;
  const hint = { alg, kid: typeof kid === 'string' ? kid : undefined };
  const selection = await selectKeys(trustedKeys, hint);
  for (const key of selection.candidates) {
    const isValid = await (pool ? pool.verify(key, request) : key.verify(request));
    if (isValid) return { payload, protectedHeader, key };
  }
  throwIfKidUnknown(hint, selection);
  throw createTokenError('has an invalid signature');
}

/**
 * Verifies the compact JWS `token` against the trusted `keys`.
 * @throws `HeadsignError`: `INVALID_TOKEN`; `UNKNOWN_KEY` if the signer is not in `keys`;
 * `INVALID_ARGUMENT`; `WEBCRYPTO_UNAVAILABLE`. Also the errors of a key resolver.
 * @example
 * ```ts
 * const { payload } = await verifyJws(publicKey, token);
 * console.log(new TextDecoder().decode(payload));
 * ```
 */
export async function verifyJws<Key extends PublicKey>(
  keys: Keys<Key>,
  token: string,
  options?: PoolOption,
): Promise<Verified<Uint8Array<ArrayBuffer>, Key>> {
  return verifyToken(keys, token, readPool(readOptions(options, ['pool']).pool));
}
