// Times the public API, in Node and in a browser.
import type * as Hazmat from '../src/entries/hazmat.ts';
import type * as Headsign from '../src/entries/index.ts';
import { prepareSigner } from './prepare.ts';
import { assertValid, collectSamples, type Samples } from './sample.ts';

export interface Job {
  readonly id: Headsign.AlgorithmId;
  readonly budgetMs: number;
  /** Whether to time only `sign` and `verify` with a loaded key. */
  readonly signAndVerifyOnly: boolean;
  /** For a scheme with grinding, the number of messages over which the signing time is averaged. */
  readonly messageCount?: number | undefined;
  /** Whether to time the Keccak kernel too, if the runner supports it. */
  readonly includePermutation: boolean;
  /**
   * Whether to reuse the runner's instance of the package, so that a short trial needs no warm-up.
   */
  readonly reuseInstance?: boolean;
}

let lastMemory: WebAssembly.Memory | undefined;

/** Records the memory of each new `WebAssembly.Instance`, which the library does not expose. */
export function interceptInstances(): void {
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(module: WebAssembly.Module) {
      super(module);
      lastMemory = this.exports.memory as WebAssembly.Memory;
    }
  };
}

/**
 * Times `messageCount` messages with `id`. The messages, key and coins are constant, so that a
 * message's grinding cost is equal in all rounds.
 */
async function timeEachMessage(headsign: typeof Headsign, id: Job['id'], messageCount: number) {
  const { secretKey } = await headsign.generateKeyPair(id, { seed: new Uint8Array(32).fill(1) });
  const getRandomValues = crypto.getRandomValues.bind(crypto);
  const value = (array: Uint8Array<ArrayBuffer>) => getRandomValues(array).fill(1);
  Object.defineProperty(crypto, 'getRandomValues', { value, configurable: true });
  try {
    const times: number[] = [];
    for (let i = 0; i < messageCount; i++) {
      const message = Uint32Array.of(i, 0, 0, 0, 0, 0, 0, 0);
      const start = performance.now();
      await secretKey.sign(message);
      times.push(performance.now() - start);
    }
    return times;
  } finally {
    Reflect.deleteProperty(crypto, 'getRandomValues');
  }
}

async function canPrepare(hazmat: typeof Hazmat, secretKey: Headsign.SecretKey): Promise<boolean> {
  try {
    (await prepareSigner(hazmat, secretKey)).discard();
    return true;
  } catch (error) {
    if ((error as Headsign.HeadsignError).code === 'UNSUPPORTED') return false;
    throw error;
  }
}

/** `memoryBytes` is reported only if `headsign` has not yet instantiated the algorithm's module. */
export async function timeApi(
  headsign: typeof Headsign,
  hazmat: typeof Hazmat,
  { id, budgetMs, signAndVerifyOnly, messageCount }: Job,
): Promise<Samples> {
  const message = new Uint8Array(32).fill(1);
  const { publicKey, secretKey } = await headsign.generateKeyPair(id);
  const memory = lastMemory;
  let signature = new Uint8Array(0);
  const verifyWithKey = async (key: Headsign.PublicKey) =>
    assertValid(await key.verify({ message, signature }));
  const sign = await collectSamples(
    budgetMs,
    async () => (signature = await secretKey.sign(message)),
  );
  const samples: Samples = {
    ...(messageCount ? { signEach: await timeEachMessage(headsign, id, messageCount) } : { sign }),
    verify: await collectSamples(budgetMs, () => verifyWithKey(publicKey)),
  };
  if (!signAndVerifyOnly) {
    const [publicBytes, secretBytes] = [publicKey.toBytes(), secretKey.toBytes()];
    if (!messageCount) {
      samples.signFresh = await collectSamples(budgetMs / 2, async () =>
        (await headsign.importSecretKey(id, secretBytes)).sign(message),
      );
    }
    samples.verifyFresh = await collectSamples(budgetMs / 2, async () =>
      verifyWithKey(await headsign.importPublicKey(id, publicBytes)),
    );
    samples.keygen = await collectSamples(budgetMs / 4, () => headsign.generateKeyPair(id));
    if (await canPrepare(hazmat, secretKey)) {
      samples.signWithPreparedState = await collectSamples(
        budgetMs,
        (signer) => signer.sign(message),
        () => prepareSigner(hazmat, secretKey),
      );
    }
  }
  return { ...samples, memoryBytes: memory?.buffer.byteLength };
}

/** Times one permutation of the batch kernel. `moduleBytes` comes from `buildKernelModule`. */
export async function timePermutation(moduleBytes: ArrayLike<number>): Promise<number[]> {
  const module = await WebAssembly.compile(Uint8Array.from(moduleBytes));
  const probeKeccak = new WebAssembly.Instance(module).exports.probe_keccak as () => number;
  const permutationCount = probeKeccak();
  return (await collectSamples(60, probeKeccak)).map((ms) => ms / permutationCount);
}
