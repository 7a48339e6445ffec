// Implements the jobs that the pool does not support: timing, and known-answer tests on a specific
// build.
import { type AlgorithmId, algorithms, type Build } from 'headsign';
import * as hazmat from 'headsign/hazmat';
import { generateRsp } from '../../../src/kat/generate.ts';
import { checkRsp, formatCheckResult } from '../../../src/kat/check.ts';
import { parseRsp } from '../../../src/kat/rsp.ts';
import { NO_WEBCRYPTO_MESSAGE } from '../browser-support.ts';

import { measureAlgorithm } from './measure.ts';

/** Throws if WebCrypto is unavailable, because NIST's DRBG uses its AES. */
function requireWebCrypto(): void {
  if (!isSecureContext) throw new Error(NO_WEBCRYPTO_MESSAGE);
}

export const jobs = {
  measureAlgorithm,

  /** Generates a `.rsp` file of `recordCount` records, and resolves to its SHA-256 in hex. */
  async computeRspDigest({
    id,
    build,
    recordCount,
  }: {
    id: AlgorithmId;
    build: Build;
    recordCount: number;
  }) {
    requireWebCrypto();
    const text = await generateRsp({ hazmat, algorithm: algorithms[id], build }, recordCount);
    const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
    return new Uint8Array(digest).toHex();
  },

  async checkRsp({ content, build }: { content: ArrayBuffer; build: Build }) {
    requireWebCrypto();
    const parsed = parseRsp(new Uint8Array(content));
    const result = await checkRsp(parsed, Object.values(algorithms), { hazmat, build });
    return { matches: !result.difference, text: formatCheckResult(result, parsed) };
  },
};

export type Jobs = typeof jobs;
export type Reply = { result: unknown } | { error: string };
