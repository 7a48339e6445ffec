// Describes how each algorithm's authors generate their known-answer tests. See
// native/core/metadata.h.
import type { DrbgRequests } from './conventions-types.ts';
import { groups } from './conventions.ts';

export interface Conventions {
  /** The text after `# ` on the first line of the `.rsp` file. */
  readonly title: string;
  /** The lengths of the requests to NIST's DRBG that produce the key seed. */
  readonly seedRequestLengths: readonly number[];
  /**
   * Whether seed rejection depends only on the first DRBG request, which is then retried before the
   * later requests. If false, a rejected seed repeats all requests.
   */
  readonly retryFirstRequestOnly: boolean;
  /** The lengths of the DRBG requests that produce the coins. */
  readonly coinRequestLengths: readonly number[];
  /** Whether `sm` is message || signature rather than signature || message. */
  readonly messageFirst: boolean;
}

function listRequestLengths([totalBytes, firstBytes, subsequentBytes]: DrbgRequests): number[] {
  if (totalBytes === firstBytes) return totalBytes === 0 ? [] : [totalBytes];
  const subsequentCount = (totalBytes - firstBytes) / subsequentBytes;
  return [firstBytes, ...Array<number>(subsequentCount).fill(subsequentBytes)];
}

export function getConventions(id: string): Conventions {
  const group = groups.find(({ ids }) => ids.includes(id));
  if (!group) throw new RangeError(`${id} has no known-answer tests; expected a non-hybrid id`);
  const { title = id, seed, coins, retryFirstRequestOnly = false, messageFirst = false } = group;
  return {
    title,
    seedRequestLengths: listRequestLengths(seed),
    retryFirstRequestOnly,
    coinRequestLengths: listRequestLengths(coins),
    messageFirst,
  };
}
