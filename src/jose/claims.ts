// Declares the registered claims of RFC 7519, section 4.1, and validates their types.
import { describeValue } from '../keys/arguments.ts';
import type { JsonObject } from './encoding.ts';

/** The claims of RFC 7519. Times are in seconds since 1970. */
export interface RegisteredClaims {
  iss?: string | undefined;
  sub?: string | undefined;
  aud?: string | readonly string[] | undefined;
  exp?: number | undefined;
  nbf?: number | undefined;
  iat?: number | undefined;
  jti?: string | undefined;
}

export interface JwtClaims extends RegisteredClaims {
  [claim: string]: unknown;
}

export const TIME_CLAIMS = ['exp', 'nbf', 'iat'] as const;

export const isString = (value: unknown) => typeof value === 'string';
export const isFiniteNumber = (value: unknown): value is number => Number.isFinite(value);
export const toArray = (value: unknown): unknown[] =>
  Array.isArray(value) ? Array.from(value) : [value];
export const isStringOrStrings = (value: unknown) => toArray(value).every(isString);

const CLAIM_TYPES = [
  [TIME_CLAIMS, isFiniteNumber, 'a number of seconds since 1970'],
  [['iss', 'sub', 'jti'], isString, 'a string'],
  [['aud'], isStringOrStrings, 'a string or an array of strings'],
] as const;

/**
 * Returns the error message for the first registered claim in `claims` with an invalid type, if
 * any.
 */
export function findClaimTypeError(claims: JsonObject): string | undefined {
  for (const [names, hasType, expected] of CLAIM_TYPES) {
    const name = names.find((name) => name in claims && !hasType(claims[name]));
    if (name) {
      return `The claim "${name}" must be ${expected}; received ${describeValue(claims[name])}`;
    }
  }
  return undefined;
}
