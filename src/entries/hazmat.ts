// `headsign/hazmat`: the calls whose misuse reveals a key. These are the specifications' functions
// on raw bytes, for known-answer tests, and `prepareSigner`.
import {
  createArgumentError,
  createCatalog,
  describeName,
  EMPTY_BYTES,
  generateFromSpecSeed,
  HeadsignError,
  isHybrid,
  readBinary,
  readKey,
  readMessage,
  readOptions,
  readSignature,
  selectedBuild,
  signWithCoins,
  verifyUnframedMessage,
} from '../core.ts';
import { type AlgorithmId, families } from '../families/all.ts';
import type { Build, Bytes } from '../types.ts';

export { type ErrorCode, HeadsignError, prepareSigner } from '../core.ts';
export type { PreparedSigner } from '../types.ts';
export type { AlgorithmId, Build, Bytes };

export interface HazmatOptions {
  /** The WebAssembly build to run, with no fallback. The default is `selectedBuild()`. */
  build?: Build | undefined;
}

const { getEntry } = createCatalog(families);

function selectModule(id: unknown, options: unknown) {
  const entry = getEntry(id);
  const { algorithm, loaders } = entry;
  if (isHybrid(entry)) {
    throw new HeadsignError(
      'UNKNOWN_ALGORITHM',
      `id must not be a hybrid, which no specification defines; received '${algorithm.id}'`,
    );
  }
  const { build = selectedBuild() } = readOptions(options, ['build']);
  if (build !== 'simd' && build !== 'scalar')
    throw createArgumentError(`build must be 'simd' or 'scalar'; received ${describeName(build)}`);
  return { algorithm, loader: loaders[build] };
}

/**
 * Runs the specification's key generation on `specSeed`. Some schemes copy half of `specSeed` to
 * the public key.
 * @throws `HeadsignError`: `SEED_REJECTED` if the scheme requires another seed.
 * @example
 * ```ts
 * const seed = crypto.getRandomValues(new Uint8Array(32));
 * const { publicKey, secretKey } = await keygen('mirith-hypercube-Ia-fast', seed);
 * ```
 */
export async function keygen(
  id: AlgorithmId,
  specSeed: Bytes,
  options?: HazmatOptions,
): Promise<{ publicKey: Uint8Array<ArrayBuffer>; secretKey: Uint8Array<ArrayBuffer> }> {
  const { loader } = selectModule(id, options);
  return loader.run([readBinary(specSeed, 'seed')], (instance, [seed]) =>
    generateFromSpecSeed(instance, id, seed),
  );
}

/**
 * Signs `message` with the specification's signing algorithm. Two signatures that share `coins`
 * reveal the secret key. For a deterministic scheme, `coins` must be empty or omitted.
 * @throws `HeadsignError`: `INVALID_KEY` for a malformed key.
 * @example
 * ```ts
 * const coins = crypto.getRandomValues(new Uint8Array(656));
 * const signature = await sign('mirith-hypercube-Ia-fast', secretKey, message, coins);
 * ```
 */
export async function sign(
  id: AlgorithmId,
  secretKey: Bytes,
  message: Bytes,
  coins: Bytes = EMPTY_BYTES,
  options?: HazmatOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const { algorithm, loader } = selectModule(id, options);
  return loader.run(
    [readKey(secretKey, algorithm, 'secret'), readMessage(message), readBinary(coins, 'coins')],
    (instance, inputs) => signWithCoins(instance, id, ...inputs),
  );
}

/**
 * Verifies `signature` of `message` with the specification's verification algorithm.
 * @throws `HeadsignError`: `INVALID_KEY` for a malformed or weak key.
 * @example
 * ```ts
 * const isValid = await verify('mirith-hypercube-Ia-fast', publicKey, message, signature);
 * ```
 */
export async function verify(
  id: AlgorithmId,
  publicKey: Bytes,
  message: Bytes,
  signature: Bytes,
  options?: HazmatOptions,
): Promise<boolean> {
  const { algorithm, loader } = selectModule(id, options);
  return loader.run(
    [
      readKey(publicKey, algorithm, 'public'),
      readMessage(message),
      readSignature(signature, algorithm),
    ],
    (instance, inputs) => verifyUnframedMessage(instance, id, ...inputs),
  );
}
