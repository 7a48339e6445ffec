// Obtains the private state of a key from any entry point or copy of the library.
import { createTypeError } from './arguments.ts';
import type { LoadedKey } from './backend.ts';
import { callInternalMethod, INTERNALS, isPublicKey, isSecretKey } from './brands.ts';
import type { SecretMaterial } from './secret-material.ts';

export function readPublicKey(value: unknown): LoadedKey {
  if (!isPublicKey(value)) throw createTypeError('publicKey', 'a PublicKey', value);
  return callInternalMethod(value, INTERNALS);
}

export function readSecretKey(value: unknown): SecretMaterial {
  if (!isSecretKey(value)) throw createTypeError('secretKey', 'a SecretKey', value);
  return callInternalMethod(value, INTERNALS);
}
