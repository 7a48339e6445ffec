// Derives key seeds and coins in linear memory, within the `Instance.call` that uses them.
import { type Scheme, SHAKE256 } from './abi.ts';
import { concatBytes, encodeAscii, encodeLittleEndian } from './bytes.ts';
import type { Instance } from './instance.ts';

/** A range of linear memory. */
export type Span = readonly [pointer: number, byteLength: number];

const encodeWithLength = (text: string) => [text.length, ...encodeAscii(text)];

export function writeSpan(instance: Instance, bytes: ArrayLike<number>): Span {
  return [instance.write(bytes), bytes.length];
}

/** Returns a pointer to `outputLength` bytes of SHAKE256 over the concatenation of `inputs`. */
function computeShake256(instance: Instance, outputLength: number, inputs: Span[]): number {
  const { wasm } = instance;
  const state = instance.allocate(wasm.hash_bytes());
  const output = instance.allocate(outputLength);
  wasm.hash_init(state, SHAKE256);
  for (const input of inputs) wasm.hash_update(state, input[0], input[1]);
  wasm.hash_final(state, output, outputLength);
  return output;
}

/** Cached by algorithm id, because encoding a prefix takes 5% of a fast key generation. */
const keygenPrefixes = /* @__PURE__ */ new Map<string, Uint8Array>();

/** Returns a pointer to the specification's key seed for `seed` and the counter `attempt`. */
export function deriveKeySeed(
  instance: Instance,
  { id, seedBytes }: Scheme,
  seed: Uint8Array,
  attempt: number,
): number {
  const prefix =
    keygenPrefixes.get(id) ?? concatBytes(encodeAscii('headsign keygen'), encodeWithLength(id));
  keygenPrefixes.set(id, prefix);
  return computeShake256(instance, seedBytes, [
    writeSpan(instance, prefix),
    writeSpan(instance, seed),
    writeSpan(instance, encodeLittleEndian(attempt, 4)),
  ]);
}

/**
 * Returns the post-quantum seed and then the Ed25519 seed, 32 bytes each. The caller wipes both seeds.
 */
export function deriveHybridSeeds(
  instance: Instance,
  postQuantumId: string,
  hybridId: string,
  seed: Uint8Array,
) {
  return instance.call(postQuantumId, 'secret', () => {
    const prefix = [...encodeAscii('headsign hybrid'), ...encodeWithLength(hybridId)];
    const inputs = [writeSpan(instance, prefix), writeSpan(instance, seed)];
    return instance.read(computeShake256(instance, 64, inputs), 64);
  });
}

/**
 * Returns a pointer to the coins for `secretKey`, `randomBytes` and `suffix`. Wipes `randomBytes`.
 */
export function deriveCoins(
  instance: Instance,
  { pointer, coinBytes }: Scheme,
  isPrepared: boolean,
  secretKey: number,
  randomBytes: Uint8Array,
  suffix: Span,
): number {
  try {
    const coins = instance.allocate(coinBytes);
    const fresh = instance.write(randomBytes);
    instance.wasm.derive_coins(pointer, coins, +isPrepared, secretKey, fresh, ...suffix);
    return coins;
  } finally {
    randomBytes.fill(0);
  }
}
