// Validates the arguments that several functions share. Keys and pools may come from any copy of
// the library.
import { createTypeError } from '../keys/arguments.ts';
import { isPublicKey, isSecretKey } from '../keys/brands.ts';
import type { Pool } from '../pool/types.ts';
import type { PublicKey, SecretKey } from '../types.ts';

export interface PoolOption {
  /** A pool of `headsign/workers`, to sign or verify on another thread. */
  pool?: Pool | undefined;
}

export function checkPublicKey(value: unknown): asserts value is PublicKey {
  if (isPublicKey(value)) return;
  const origin = isSecretKey(value) ? 'secretKey.publicKey' : 'a result of importPublicKey';
  throw createTypeError('The key', `a PublicKey, such as ${origin}`, value);
}

export function checkSecretKey(value: unknown): asserts value is SecretKey {
  if (isSecretKey(value)) return;
  throw createTypeError('secretKey', 'a SecretKey, such as a result of importSecretKey', value);
}

export function readPool(value: unknown): Pool | undefined {
  const pool = value as Pool | undefined;
  if (pool === undefined || typeof pool?.verifyMany === 'function') return pool;
  throw createTypeError('pool', 'a result of createPool', value);
}

export function readSeconds(value: unknown, name: string): number {
  if (typeof value === 'number' && value >= 0 && value < Infinity) return value;
  throw createTypeError(name, 'a finite number of seconds, at least 0', value);
}
