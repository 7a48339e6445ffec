// Imports the public keys of a JWK Set (RFC 7517, section 5).
import type { PublicKey } from '../types.ts';
import { addIndexToError, createTypeError, isRecord, readOptions } from './arguments.ts';
import type { Catalog } from './catalog.ts';
import { yieldToEventLoop } from './event-loop.ts';
import { importPublicKey } from './key-creation.ts';
import { allowsOperation, getStringHint, type KeyInput, readJwk } from './key-input.ts';

const MAX_KEY_COUNT = 10_000;
/** The number of keys imported between event-loop yields. Each import takes up to about 0.2 ms. */
const KEYS_BETWEEN_YIELDS = 32;

function readAllowedIds({ entries, getEntry }: Catalog, options: unknown): Set<unknown> {
  const { algorithms = [...entries.keys()] } = readOptions(options, ['algorithms'], ['algorithms']);
  if (!Array.isArray(algorithms)) {
    throw createTypeError('algorithms', 'an array of algorithm ids', algorithms);
  }
  return new Set(Array.from(algorithms, (id) => getEntry(id).algorithm.id));
}

/** Decodes the keys to import, each with its index in `jwks.keys`. */
function readKeySet(catalog: Catalog, jwks: unknown, options: unknown): [number, KeyInput][] {
  const allowedIds = readAllowedIds(catalog, options);
  const keys = isRecord(jwks) && jwks.keys;
  if (!Array.isArray(keys)) {
    throw createTypeError('jwks', 'a JWK Set, { keys: [...] }', jwks, getStringHint(jwks));
  }
  if (keys.length > MAX_KEY_COUNT) {
    throw createTypeError('jwks.keys.length', `at most ${MAX_KEY_COUNT}`, keys.length);
  }
  return keys.flatMap((jwk: unknown, index) => {
    if (!isRecord(jwk) || jwk.kty !== 'AKP' || !allowedIds.has(jwk.alg)) return [];
    // A JWK with `priv` is a leaked secret key, so it is rejected regardless of `key_ops`.
    if (jwk.priv == null && !allowsOperation(jwk, 'verify')) return [];
    try {
      return [[index, readJwk(jwk, 'public', catalog.getEntry)]];
    } catch (error) {
      throw addIndexToError('Key', index, error);
    }
  });
}

export async function importKeySet(catalog: Catalog, jwks: unknown, options: unknown) {
  const keys: PublicKey[] = [];
  for (const [index, input] of readKeySet(catalog, jwks, options)) {
    try {
      keys.push(await importPublicKey(input));
    } catch (error) {
      throw addIndexToError('Key', index, error);
    }
    if (keys.length % KEYS_BETWEEN_YIELDS === 0) await yieldToEventLoop();
  }
  return keys;
}
