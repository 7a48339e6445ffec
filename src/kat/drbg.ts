// Implements the random generator of NIST's known-answer tests: AES-256 CTR_DRBG with no derivation
// function (SP 800-90A, section 10.2.1).
export const SEED_BYTES = 48;
const KEY_BYTES = 32;
const BLOCK_BYTES = 16;

/** Performs one DRBG request for `length` bytes. Calls must not overlap. */
export type GenerateBytes = (length: number) => Promise<Uint8Array>;

export async function createDrbg(seed: Uint8Array): Promise<GenerateBytes> {
  // The CTR_DRBG working state, Key || V.
  let state = new Uint8Array(SEED_BYTES);
  const generateBytes: GenerateBytes = async (length) => {
    const key = await crypto.subtle.importKey('raw', state.slice(0, KEY_BYTES), 'AES-CTR', false, [
      'encrypt',
    ]);
    // V is incremented before its first use, so block 0 is discarded. The next state is the
    // keystream after the last output block.
    const stateOffset = BLOCK_BYTES * (1 + Math.ceil(length / BLOCK_BYTES));
    const keystream = new Uint8Array(
      await crypto.subtle.encrypt(
        { name: 'AES-CTR', counter: state.slice(KEY_BYTES), length: 128 },
        key,
        new Uint8Array(stateOffset + SEED_BYTES),
      ),
    );
    state = keystream.slice(stateOffset);
    return keystream.slice(BLOCK_BYTES, BLOCK_BYTES + length);
  };
  // Instantiation is one update of the all-zero state, with `seed` as the provided data.
  await generateBytes(0);
  state = state.map((byte, i) => byte ^ seed[i]!);
  return generateBytes;
}
