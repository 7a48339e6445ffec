import { createArgumentError, createTypeError, readOptions } from '../keys/arguments.ts';
import type { SecretKey } from '../types.ts';
import {
  findClaimTypeError,
  isFiniteNumber,
  type JwtClaims,
  type RegisteredClaims,
  TIME_CLAIMS,
} from './claims.ts';
import { encodeUtf8 } from './encoding.ts';
import { copyJsonObject } from './json-argument.ts';
import { createToken, type SignJwsOptions } from './jws.ts';

export interface SignJwtOptions extends SignJwsOptions {
  /**
   * The token's lifetime in seconds: `exp` is the current time plus `expiresIn`. It is required
   * unless the claims contain `exp`. `Infinity` omits `exp`, so the token never expires.
   */
  expiresIn?: number | undefined;
}

/** The smallest timestamp treated as milliseconds: the year 2001, or 33658 if read as seconds. */
const MIN_MILLISECOND_TIME = 1e12;

function setExpiry(claims: JwtClaims, expiresIn: unknown, now: number): void {
  if ('exp' in claims) {
    if (expiresIn === undefined) return;
    throw createArgumentError('expiresIn must be omitted if the claims have "exp"');
  }
  if (isFiniteNumber(expiresIn)) claims.exp = now + expiresIn;
  else if (expiresIn !== Infinity) {
    const expected = 'a number of seconds or Infinity, unless the claims have "exp"';
    throw createTypeError('expiresIn', expected, expiresIn);
  }
}

/**
 * Signs `claims` as a JWT (RFC 7519). `iat` defaults to the current time.
 * @throws `HeadsignError`: `INVALID_ARGUMENT` without an expiry, and the errors of `signJws`.
 * @example
 * ```ts
 * const token = await signJwt(secretKey, { sub: 'ada', aud: 'orders' }, { expiresIn: 600 });
 * ```
 */
export async function signJwt(
  secretKey: SecretKey,
  claims: JwtClaims | (RegisteredClaims & object),
  options?: SignJwtOptions,
): Promise<string> {
  const values = readOptions(options, ['expiresIn', 'header', 'pool']);
  const payload: JwtClaims = copyJsonObject(claims, 'claims');
  const typeError = findClaimTypeError(payload);
  if (typeError) throw createArgumentError(typeError);
  const now = Math.floor(Date.now() / 1000);
  payload.iat ??= now;
  setExpiry(payload, values.expiresIn, now);
  const name = TIME_CLAIMS.find((name) => (payload[name] ?? 0) >= MIN_MILLISECOND_TIME);
  if (name) {
    throw createTypeError(`The claim "${name}"`, 'in seconds, not milliseconds', payload[name]);
  }
  return createToken(secretKey, encodeUtf8(JSON.stringify(payload)), 'JWT', values);
}
