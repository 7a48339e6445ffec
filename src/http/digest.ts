import { getNodeBuiltin } from '../engine/host.ts';
import { getSubtleCrypto } from '../keys/webcrypto.ts';

/**
 * The maximum input length for which hashing on the calling thread is faster than a WebCrypto round
 * trip in Node.
 */
const MAX_SYNC_BYTES = 1 << 14;

/** Hashes `bytes` with `algorithm`, which is `'sha-256'` or `'sha-512'`. */
export async function computeDigest(algorithm: string, bytes: Uint8Array<ArrayBuffer>) {
  const crypto = bytes.length <= MAX_SYNC_BYTES ? getNodeBuiltin('crypto') : undefined;
  return new Uint8Array(
    crypto?.hash(algorithm.replace('-', ''), bytes, 'buffer') ??
      (await getSubtleCrypto().digest(algorithm, bytes)),
  );
}
