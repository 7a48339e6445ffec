// Generates and imports keys. A hybrid key is encoded as post-quantum key || Ed25519 key.
import { concatBytes, copyBytes, isAllZero } from '../engine/bytes.ts';
import { deriveHybridSeeds } from '../engine/derive.ts';
import { checkPublicKey, derivePublicKey } from '../engine/keys.ts';
import { getRandomBytes, RANDOM_BYTES } from '../engine/random.ts';
import { HeadsignError } from '../errors.ts';
import type { KeyPair } from '../types.ts';
import { readFixedLength, readOptions } from './arguments.ts';
import type { Backend, Executor, LoadedKey, MaybePromise } from './backend.ts';
import { type Catalog, type CatalogEntry, getLoader, isHybrid } from './catalog.ts';
import { importSigningKey, importVerifyingKey, KEY_BYTES, type VerifyingKey } from './ed25519.ts';
import type { KeyInput } from './key-input.ts';
import { PublicKey } from './public-key.ts';
import { SecretKey } from './secret-key.ts';
import { SecretMaterial } from './secret-material.ts';

function createLoadedKey(
  entry: CatalogEntry,
  publicKey: Uint8Array,
  ed25519?: VerifyingKey,
): LoadedKey {
  const { algorithm, postQuantum } = entry;
  return { id: postQuantum.id, algorithm, loader: getLoader(entry), publicKey, ed25519 };
}

/** Takes ownership of `bytes`, the whole secret key. `publicKey` is the post-quantum public key. */
function wrapSecretKey(
  entry: CatalogEntry,
  bytes: Uint8Array,
  publicKey: Uint8Array,
): MaybePromise<SecretKey> {
  const createSecretKey = (signing?: CryptoKey, verifying?: VerifyingKey) =>
    new SecretKey(new SecretMaterial(createLoadedKey(entry, publicKey, verifying), bytes, signing));
  if (!isHybrid(entry)) return createSecretKey();
  return importSigningKey(bytes.subarray(-KEY_BYTES)).then(
    (ed25519Keys) => createSecretKey(...ed25519Keys),
    (error: unknown) => {
      bytes.fill(0);
      throw error;
    },
  );
}

async function generateHybrid(backend: Backend, entry: CatalogEntry, seed: Uint8Array) {
  const { id } = entry.postQuantum;
  const loader = getLoader(entry);
  const seeds = await loader.run([], (instance) =>
    deriveHybridSeeds(instance, id, entry.algorithm.id, seed),
  );
  try {
    const pair = await backend.generateKeyPair(loader, id, seeds.subarray(0, RANDOM_BYTES));
    const secretKey = concatBytes(pair.secretKey, seeds.subarray(RANDOM_BYTES));
    pair.secretKey.fill(0);
    return { ...pair, secretKey };
  } finally {
    seeds.fill(0);
  }
}

/**
 * Returns a copy of the option `seed`, or random bytes. An all-zero seed would yield a known key.
 */
function readSeed(value: unknown): Uint8Array {
  const isRandom = value === undefined;
  const seed = isRandom
    ? getRandomBytes()
    : copyBytes(readFixedLength(value, 'seed', RANDOM_BYTES));
  if (!isAllZero(seed)) return seed;
  throw isRandom
    ? new HeadsignError('NO_RANDOMNESS', 'crypto.getRandomValues returned only zeros')
    : new HeadsignError('INVALID_ARGUMENT', 'seed must be random bytes; received only zeros');
}

export function generateKeyPair(
  executor: Executor,
  catalog: Catalog,
  id: unknown,
  options: unknown,
) {
  const { seed: seedOption, signal } = readOptions(options, ['seed', ...executor.optionNames]);
  return executor.run(signal, async (backend): Promise<KeyPair> => {
    const entry = catalog.getEntry(id);
    const seed = readSeed(seedOption);
    try {
      const pair = await (isHybrid(entry)
        ? generateHybrid(backend, entry, seed)
        : backend.generateKeyPair(getLoader(entry), entry.postQuantum.id, seed));
      const secretKey = await wrapSecretKey(entry, pair.secretKey, pair.publicKey);
      return { publicKey: secretKey.publicKey, secretKey };
    } finally {
      seed.fill(0);
    }
  });
}

const getPostQuantumComponent = (entry: CatalogEntry, bytes: Uint8Array) =>
  isHybrid(entry) ? bytes.subarray(0, -KEY_BYTES) : bytes;

export async function importPublicKey({ entry, bytes }: KeyInput): Promise<PublicKey> {
  const publicKey = getPostQuantumComponent(entry, bytes);
  await getLoader(entry).run([], (instance) =>
    checkPublicKey(instance, entry.postQuantum.id, publicKey),
  );
  const ed25519 = isHybrid(entry)
    ? await importVerifyingKey(bytes.subarray(-KEY_BYTES))
    : undefined;
  return new PublicKey(createLoadedKey(entry, publicKey, ed25519));
}

export async function importSecretKey(input: KeyInput): Promise<SecretKey> {
  const { entry, bytes, claimedPublicKey } = input;
  try {
    const publicKey = await getLoader(entry).run([], (instance) =>
      derivePublicKey(instance, entry.postQuantum.id, getPostQuantumComponent(entry, bytes)),
    );
    const secretKey = await wrapSecretKey(entry, bytes, publicKey);
    if (
      claimedPublicKey &&
      secretKey.publicKey.toBytes().some((byte, i) => byte !== claimedPublicKey[i])
    ) {
      const message = `The secret key is inconsistent with its public key (a JWK's "pub")`;
      throw new HeadsignError('INVALID_KEY', message);
    }
    return secretKey;
  } catch (error) {
    bytes.fill(0);
    throw error;
  }
}
