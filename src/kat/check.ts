// Checks the `.rsp` file of another implementation against a WebAssembly module.
import { getConventions } from '../families/nist.ts';
import { type Difference, findFirstDifference, getNistSeeds, regenerateRecord } from './compare.ts';
import type { Signer } from './generate.ts';
import { detectOtherVersion } from './other-versions.ts';
import { createTruncatedSmError, type KatRecord, RspError, type RspFile } from './rsp.ts';

type Algorithm = Signer['algorithm'];
type Implementation = Omit<Signer, 'algorithm'>;

export interface CheckResult {
  readonly algorithm: Algorithm;
  /**
   * Whether `algorithm` was chosen by sizes, because neither the header nor a signature matched.
   */
  readonly isGuess: boolean;
  readonly difference: Difference | undefined;
}

const createUnsupportedError = (reason: string) =>
  new RspError(`The file is for an unsupported scheme: ${reason}`);
const UNKNOWN_HEADER = 'its header names no known algorithm or family';

/** Returns the algorithms that `header` names. MiRitH's header names only the family. */
function filterByHeader(header: string, algorithms: readonly Algorithm[]): Algorithm[] {
  const text = header.toLowerCase();
  const exactMatches = algorithms.filter(({ id }) =>
    [id, getConventions(id).title].some((name) => name.toLowerCase() === text),
  );
  if (exactMatches.length > 0) return exactMatches;
  return algorithms.filter(({ family }) => text.includes(family));
}

/** Returns the algorithms whose sizes match some record, by ascending `maxSignatureBytes`. */
function filterBySize({ records }: RspFile, algorithms: readonly Algorithm[]): Algorithm[] {
  const matchesSizes = (algorithm: Algorithm, { pk, sk, sm, msg }: KatRecord) =>
    pk.length === 2 * algorithm.publicKeyBytes &&
    sk.length === 2 * algorithm.secretKeyBytes &&
    sm.length - msg.length <= 2 * algorithm.maxSignatureBytes;
  return algorithms
    .filter((algorithm) => records.some((record) => matchesSizes(algorithm, record)))
    .sort((a, b) => a.maxSignatureBytes - b.maxSignatureBytes);
}

/** Returns the fraction of matching signature hex digits: about 1/16 for unrelated signatures. */
function computeSimilarity(expected: KatRecord, actual: KatRecord): number {
  let mismatchCount = 0;
  for (let i = 0; i < expected.sm.length; i++) {
    if (expected.sm[i] !== actual.sm[i]) mismatchCount++;
  }
  return Math.max(0, 1 - mismatchCount / (expected.sm.length - expected.msg.length));
}

/** The minimum similarity for a match. Sharing only keys and salts yields a lower value. */
const SAME_ALGORITHM_SIMILARITY = 0.9;

async function identifyAlgorithm(
  file: RspFile,
  algorithms: readonly Algorithm[],
  regenerateFirstRecord: (algorithm: Algorithm) => Promise<KatRecord>,
): Promise<Omit<CheckResult, 'difference'>> {
  const { header, records } = file;
  const named = header && algorithms.length > 1 ? filterByHeader(header, algorithms) : algorithms;
  if (named.length === 1) return { algorithm: named[0]!, isGuess: false };
  // A header of several words may be a free-form comment, so the signature identifies the
  // algorithm.
  if (named.length === 0 && !header!.includes(' ')) throw createUnsupportedError(UNKNOWN_HEADER);
  const candidates = filterBySize(file, named.length > 0 ? named : algorithms);
  let best = { algorithm: candidates[0], similarity: -1 };
  for (const algorithm of candidates) {
    const expected = await regenerateFirstRecord(algorithm);
    const similarity = computeSimilarity(expected, records[0]!);
    if (similarity >= SAME_ALGORITHM_SIMILARITY) return { algorithm, isGuess: false };
    if (expected.pk === records[0]!.pk && similarity > best.similarity) {
      best = { algorithm, similarity };
    }
  }
  if (named.length === 0) throw createUnsupportedError(UNKNOWN_HEADER);
  if (!best.algorithm) {
    const { pk, sk, smlen } = records[0]!;
    throw createUnsupportedError(
      `no known algorithm has a ${pk.length / 2}-byte pk, a ${sk.length / 2}-byte sk and smlen ${smlen}`,
    );
  }
  return { algorithm: best.algorithm, isGuess: true };
}

/** Returns the first record's expected `count`: the index of `seed` in NIST's seeds, if present. */
async function getFirstCount({ count, seed }: KatRecord): Promise<number> {
  const seedIndex = count === '0' ? 0 : (await getNistSeeds()).indexOf(seed);
  return seedIndex < 0 ? Number(count) : seedIndex;
}

/**
 * Identifies which of `algorithms` matches `file`, and finds the first record and field that
 * differ. If `algorithms` has one element, the header is ignored.
 * @throws `RspError` if `file` matches none of `algorithms`, or a record's `sm` is truncated.
 */
export async function checkRsp(
  file: RspFile,
  algorithms: readonly Algorithm[],
  implementation: Implementation,
): Promise<CheckResult> {
  const firstCount = await getFirstCount(file.records[0]!);
  const regenerateAtIndex = (algorithm: Algorithm, index: number) =>
    regenerateRecord({ ...implementation, algorithm }, firstCount + index, file.records[index]!);
  const firstRecords = new Map<Algorithm, KatRecord>();
  const { algorithm, isGuess } = await identifyAlgorithm(file, algorithms, async (candidate) => {
    const record = await regenerateAtIndex(candidate, 0);
    firstRecords.set(candidate, record);
    return record;
  });
  const versionMismatch = detectOtherVersion(algorithm.id, file);
  if (versionMismatch) throw createUnsupportedError(versionMismatch);
  for (const [index, actual] of file.records.entries()) {
    const cached = index === 0 ? firstRecords.get(algorithm) : undefined;
    const expected = cached ?? (await regenerateAtIndex(algorithm, index));
    const difference = findFirstDifference(expected, actual);
    if (!difference) continue;
    const isPrefix = expected.smlen === actual.smlen && expected.sm.startsWith(actual.sm);
    if (difference.field === 'sm' && isPrefix) throw createTruncatedSmError(actual);
    return { algorithm, isGuess, difference };
  }
  return { algorithm, isGuess, difference: undefined };
}

export function formatCheckResult(
  { algorithm, isGuess, difference }: CheckResult,
  { records }: RspFile,
): string {
  if (!difference) {
    const summary =
      records.length === 1 ? '1 record matches' : `all ${records.length} records match`;
    return `${algorithm.id}: ${summary}`;
  }
  const { count, field, byteOffset } = difference;
  const name = isGuess ? `${algorithm.id} (inferred from the sizes)` : algorithm.id;
  const position = byteOffset === undefined ? '' : `, from byte ${byteOffset}`;
  return `${name}: record ${count} differs in ${field}${position}`;
}
