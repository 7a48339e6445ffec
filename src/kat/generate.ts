// Generates known-answer tests (KATs) with a WebAssembly module, as NIST's generator does.
import type { HeadsignError } from '../errors.ts';
import type { AlgorithmId } from '../families/all.ts';
import { getConventions } from '../families/nist.ts';
import type { Algorithm, Build } from '../types.ts';
import { createDrbg, type GenerateBytes, SEED_BYTES } from './drbg.ts';
import { formatRecord, type KatRecord, toHex } from './rsp.ts';

type HazmatFunction<Inputs extends Uint8Array[], Result> = (
  id: AlgorithmId,
  ...args: [...Inputs, options: { build: Build }]
) => Promise<Result>;

/** The functions of `headsign/hazmat` that `generateRecord` calls. */
interface Hazmat {
  keygen: HazmatFunction<[seed: Uint8Array], { publicKey: Uint8Array; secretKey: Uint8Array }>;
  sign: HazmatFunction<[secretKey: Uint8Array, message: Uint8Array, coins: Uint8Array], Uint8Array>;
  verify: HazmatFunction<
    [publicKey: Uint8Array, message: Uint8Array, signature: Uint8Array],
    boolean
  >;
}

/** One algorithm on one WebAssembly build. */
export interface Signer {
  readonly hazmat: Hazmat;
  readonly algorithm: Algorithm<AlgorithmId>;
  readonly build: Build;
}

/** The number of records that NIST's generator writes. */
export const MAX_RECORDS = 100;

/** Performs one DRBG request for each of `lengths`, and concatenates the outputs. */
async function requestBytes(generateBytes: GenerateBytes, lengths: readonly number[]) {
  const bytes: number[] = [];
  for (const length of lengths) bytes.push(...(await generateBytes(length)));
  return Uint8Array.from(bytes);
}

async function sampleKeyPair({ hazmat, algorithm, build }: Signer, generateBytes: GenerateBytes) {
  const { seedRequestLengths, retryFirstRequestOnly } = getConventions(algorithm.id);
  // The first `retriedCount` requests are repeated until the scheme accepts `seed`. The bytes of
  // `seed` after `prefix` are zero during these attempts.
  const retriedCount = retryFirstRequestOnly ? 1 : seedRequestLengths.length;
  const seed = new Uint8Array(seedRequestLengths.reduce((sum, length) => sum + length));
  const deriveKeyPair = () => hazmat.keygen(algorithm.id, seed, { build });
  for (;;) {
    const prefix = await requestBytes(generateBytes, seedRequestLengths.slice(0, retriedCount));
    seed.set(prefix);
    const keyPair = await deriveKeyPair().catch((error: HeadsignError) => {
      if (error.code !== 'SEED_REJECTED') throw error;
    });
    if (!keyPair) continue;
    if (prefix.length === seed.length) return keyPair;
    const suffix = await requestBytes(generateBytes, seedRequestLengths.slice(retriedCount));
    seed.set(suffix, prefix.length);
    return deriveKeyPair();
  }
}

export async function generateRecord(
  signer: Signer,
  count: number,
  seed: Uint8Array,
  message: Uint8Array,
): Promise<KatRecord> {
  const { hazmat, algorithm, build } = signer;
  const generateBytes = await createDrbg(seed);
  const { publicKey, secretKey } = await sampleKeyPair(signer, generateBytes);
  const { coinRequestLengths, messageFirst } = getConventions(algorithm.id);
  const coins = await requestBytes(generateBytes, coinRequestLengths);
  const signature = await hazmat.sign(algorithm.id, secretKey, message, coins, { build });
  if (!(await hazmat.verify(algorithm.id, publicKey, message, signature, { build }))) {
    throw new Error(`The ${build} module rejected its own ${algorithm.id} signature`);
  }
  return {
    count: String(count),
    seed: toHex(seed),
    mlen: String(message.length),
    msg: toHex(message),
    pk: toHex(publicKey),
    sk: toHex(secretKey),
    smlen: String(signature.length + message.length),
    sm: (messageFirst ? [message, signature] : [signature, message]).map(toHex).join(''),
  };
}

/** Parses `--count`. The error quotes `text` only if it is a short number, never a secret. */
export function parseRecordCount(text: string): number {
  const count = /^\d+$/.test(text) ? Number(text) : 0;
  if (count >= 1 && count <= MAX_RECORDS) return count;
  const received = /^[\d.,+-]{1,9}$/.test(text) ? text : `a string of length ${text.length}`;
  throw new Error(`--count must be an integer from 1 to ${MAX_RECORDS}; received ${received}`);
}

/** Yields the seeds and messages of NIST's generator, which are the same for every scheme. */
export async function* generateNistInputs(recordCount: number) {
  const generateBytes = await createDrbg(Uint8Array.from({ length: SEED_BYTES }, (_, i) => i));
  for (let count = 0; count < recordCount; count++) {
    const seed = await generateBytes(SEED_BYTES);
    yield { count, seed, message: await generateBytes(33 * (count + 1)) };
  }
}

/** Yields the header of the `.rsp` file, and then each of its first `recordCount` records. */
export async function* generateRspChunks(signer: Signer, recordCount: number) {
  yield `# ${getConventions(signer.algorithm.id).title}\n\n`;
  for await (const { count, seed, message } of generateNistInputs(recordCount)) {
    yield formatRecord(await generateRecord(signer, count, seed, message));
  }
}

export async function generateRsp(signer: Signer, recordCount: number): Promise<string> {
  return (await Array.fromAsync(generateRspChunks(signer, recordCount))).join('');
}
