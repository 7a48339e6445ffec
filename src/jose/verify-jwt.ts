// Validates a JWT (RFC 7519) as RFC 8725 recommends.
import { HeadsignError } from '../errors.ts';
import { createTypeError, getTypeTag, readOptions } from '../keys/arguments.ts';
import type { PublicKey } from '../types.ts';
import { type PoolOption, readPool, readSeconds } from './arguments.ts';
import {
  findClaimTypeError,
  isFiniteNumber,
  isString,
  isStringOrStrings,
  type JwtClaims,
  toArray,
} from './claims.ts';
import { decodeUtf8, type JsonObject, parseJsonObject } from './encoding.ts';
import { createTokenError, type Verified, verifyToken } from './jws.ts';
import type { Keys } from './key-selection.ts';

/** An option that enables a check must be omitted or defined: `undefined` is an error. */
export interface VerifyJwtOptions extends PoolOption {
  /** The accepted value or values of the `iss` claim. */
  issuer?: string | readonly string[];
  /** The accepted value or values in the `aud` claim. Required if the token has `aud`. */
  audience?: string | readonly string[];
  /** The required value of the `sub` claim. */
  subject?: string;
  /** The required `typ` header, such as `at+jwt`. By default, `typ` must be `JWT` or absent. */
  typ?: string;
  /** The names of claims that must be present. */
  requiredClaims?: readonly string[];
  /** The maximum age of `iat`, in seconds. A missing or future `iat` is rejected. */
  maxTokenAge?: number;
  /** The allowed clock skew in seconds, for `exp`, `nbf` and `maxTokenAge`. @defaultValue 0 */
  clockTolerance?: number | undefined;
  /** @defaultValue The time at which the signature has been verified. */
  currentDate?: Date | undefined;
}

const CHECK_OPTIONS = [
  'issuer',
  'audience',
  'subject',
  'typ',
  'requiredClaims',
  'maxTokenAge',
] as const;

function readString(value: unknown, name: string): string | undefined {
  if (value === undefined || isString(value)) return value;
  throw createTypeError(name, 'a string', value);
}

function readStrings(value: unknown, name: string): string[] | undefined {
  if (value === undefined) return undefined;
  if (isStringOrStrings(value)) return toArray(value) as string[];
  throw createTypeError(name, 'a string or an array of strings', value);
}

function readPolicy(options: unknown) {
  const names = [...CHECK_OPTIONS, 'clockTolerance', 'currentDate', 'pool'] as const;
  const values = readOptions(options, names, CHECK_OPTIONS);
  const { maxTokenAge, clockTolerance = 0, currentDate } = values;
  const timeMs = getTypeTag(currentDate) === 'Date' ? Number(currentDate) : undefined;
  if (currentDate !== undefined && !isFiniteNumber(timeMs)) {
    throw createTypeError('currentDate', 'a valid Date', currentDate);
  }
  return {
    issuers: readStrings(values.issuer, 'issuer'),
    audiences: readStrings(values.audience, 'audience'),
    subject: readString(values.subject, 'subject'),
    typ: readString(values.typ, 'typ'),
    requiredClaims: readStrings(values.requiredClaims, 'requiredClaims'),
    maxTokenAge: maxTokenAge === undefined ? undefined : readSeconds(maxTokenAge, 'maxTokenAge'),
    clockTolerance: readSeconds(clockTolerance, 'clockTolerance'),
    timeMs,
    pool: readPool(values.pool),
  };
}

type Policy = ReturnType<typeof readPolicy>;

const createMismatchError = (message: string) => new HeadsignError('CLAIM_MISMATCH', message);
const createOptionMismatchError = (member: string, option: string) =>
  createMismatchError(`The token's "${member}" is missing or does not match the option ${option}`);

/** RFC 7515, section 4.1.9: a media type is case-insensitive, and `application/` is optional. */
const normalizeMediaType = (typ: unknown) =>
  isString(typ) && (typ.includes('/') ? typ : `application/${typ}`).toLowerCase();

function checkType({ typ }: JsonObject, expected: string | undefined): void {
  if (typ === undefined && expected === undefined) return;
  if (normalizeMediaType(typ) === normalizeMediaType(expected ?? 'JWT')) return;
  throw createMismatchError(
    `The token's "typ" must be ${expected ?? 'JWT or match the option typ'}`,
  );
}

function checkClaims(claims: JwtClaims, { issuers, audiences, subject, requiredClaims }: Policy) {
  const typeError = findClaimTypeError(claims);
  if (typeError) throw createMismatchError(typeError);
  const missingName = requiredClaims?.find((name) => !Object.hasOwn(claims, name));
  if (missingName !== undefined) {
    throw createMismatchError(`The token's "${missingName}" is missing`);
  }
  const { iss, sub, aud } = claims;
  if (issuers && !issuers.includes(iss!)) throw createOptionMismatchError('iss', 'issuer');
  if (subject !== undefined && sub !== subject) throw createOptionMismatchError('sub', 'subject');
  if (audiences) {
    const isAccepted = toArray(aud).some((name) => audiences.includes(name as string));
    if (!isAccepted) throw createOptionMismatchError('aud', 'audience');
  } else if (aud !== undefined) {
    throw createMismatchError('The token\'s "aud" requires the option audience');
  }
}

function checkTimes(claims: JwtClaims, { maxTokenAge, clockTolerance, timeMs }: Policy): void {
  const { iat, nbf = -Infinity, exp = Infinity } = claims;
  const now = (timeMs ?? Date.now()) / 1000;
  const formatTimes = (name: string) =>
    `"${name}" is ${claims[name] as number}; the current time is ${now}`;
  if (now + clockTolerance < nbf) {
    throw createMismatchError(`The token is not valid yet: ${formatTimes('nbf')}`);
  }
  if (maxTokenAge !== undefined) {
    if (iat === undefined || iat > now + clockTolerance) {
      throw createMismatchError(`Expected a past "iat" (maxTokenAge): ${formatTimes('iat')}`);
    }
    // `iat` is rounded down to whole seconds, so `now` is also rounded down.
    if (Math.floor(now) - clockTolerance > iat + maxTokenAge) {
      throw new HeadsignError(
        'TOKEN_EXPIRED',
        `The token has expired (maxTokenAge): ${formatTimes('iat')}`,
      );
    }
  }
  if (now - clockTolerance >= exp) {
    throw new HeadsignError('TOKEN_EXPIRED', `The token has expired: ${formatTimes('exp')}`);
  }
}

/**
 * Verifies the signature of the JWT `token` against the trusted `keys`, and then its claims.
 * @throws `HeadsignError`: `CLAIM_MISMATCH`; `TOKEN_EXPIRED`, only if every other check has passed;
 * and the errors of `verifyJws`.
 * @example
 * ```ts
 * const options = { issuer: 'https://auth.example', audience: 'orders' };
 * const { payload } = await verifyJwt(keys, token, options);
 * ```
 */
export async function verifyJwt<Key extends PublicKey>(
  keys: Keys<Key>,
  token: string,
  options?: VerifyJwtOptions,
): Promise<Verified<JwtClaims, Key>> {
  const policy = readPolicy(options);
  const { payload, protectedHeader, key } = await verifyToken(keys, token, policy.pool);
  const claims = parseJsonObject(decodeUtf8(payload));
  if (!claims) throw createTokenError('has a payload that is not a JSON object in UTF-8');
  checkType(protectedHeader, policy.typ);
  checkClaims(claims, policy);
  checkTimes(claims, policy);
  return { payload: claims, protectedHeader, key };
}
