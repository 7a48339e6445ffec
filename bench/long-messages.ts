// Times signing and verifying messages of 100 kB to 10 MB.
import { DEFAULT_ID } from './algorithms.ts';
import { prepareSigner } from './prepare.ts';
import { assertValid, collectSamples } from './sample.ts';
import type { Tree } from './tree.ts';

const BUDGET_MS = 150;

/** Times in milliseconds, for a message of length `bytes`. */
export interface LongMessage {
  bytes: number;
  sign: number;
  signWithPreparedState: number;
  verify: number;
}

/** Runs one round, and returns the minimum of each new time and its entry in `previous`. */
export async function measureLongMessages(
  { headsign, hazmat }: Tree,
  previous: LongMessage[] = [],
): Promise<LongMessage[]> {
  const { publicKey, secretKey } = await headsign.generateKeyPair(DEFAULT_ID);
  const rows: LongMessage[] = [];
  for (const [index, bytes] of [1e5, 1e6, 1e7].entries()) {
    const message = new Uint8Array(bytes).fill(1);
    const signature = await secretKey.sign(message);
    const sign = await collectSamples(BUDGET_MS, () => secretKey.sign(message));
    const signWithPreparedState = await collectSamples(
      BUDGET_MS,
      (signer) => signer.sign(message),
      () => prepareSigner(hazmat, secretKey),
    );
    const verify = await collectSamples(BUDGET_MS, async () =>
      assertValid(await publicKey.verify({ message, signature })),
    );
    rows.push({
      bytes,
      sign: Math.min(...sign, previous[index]?.sign ?? Infinity),
      signWithPreparedState: Math.min(
        ...signWithPreparedState,
        previous[index]?.signWithPreparedState ?? Infinity,
      ),
      verify: Math.min(...verify, previous[index]?.verify ?? Infinity),
    });
  }
  return rows;
}
