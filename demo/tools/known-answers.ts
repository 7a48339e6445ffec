// Generates the expected digests of "Check this browser" with the portable native binary.
import { getLeafCount } from '../../scripts/families/selection.ts';
import { generateRspText, computeSha256Hex } from '../../scripts/kat/targets.ts';
import { loadBuiltPackage } from '../../scripts/lib/built.ts';
import type { Algorithm } from '../../src/entries/index.ts';

const TARGET = 'ref';
const RECORD_COUNT = 2;
/** The leaf count limit in `selectParameterSets`, which bounds the run time of the check. */
const MAX_LEAF_COUNT = 20_000;

/**
 * For each family and category, selects the parameter set with the lowest leaf count, and the
 * parameter set with the shortest signature among leaf counts up to `MAX_LEAF_COUNT`.
 */
export function selectParameterSets(algorithms: readonly Algorithm[]): Algorithm[] {
  return algorithms.filter((algorithm) => {
    const peers = algorithms
      .filter(
        (candidate) =>
          candidate.family === algorithm.family && candidate.category === algorithm.category,
      )
      .sort((a, b) => getLeafCount(a) - getLeafCount(b));
    const [shortest] = peers
      .filter((candidate) => getLeafCount(candidate) <= MAX_LEAF_COUNT)
      .sort((a, b) => a.maxSignatureBytes - b.maxSignatureBytes);
    return algorithm === peers[0] || algorithm === shortest;
  });
}

/**
 * Returns the text of known-answers.json: the SHA-256 of each selected parameter set's `.rsp` file.
 */
export async function generateKnownAnswers(): Promise<string> {
  const { headsign } = await loadBuiltPackage();
  const digests: Record<string, string> = {};
  for (const { id } of selectParameterSets(Object.values(headsign.algorithms))) {
    digests[id] = computeSha256Hex(await generateRspText(TARGET, id, RECORD_COUNT));
  }
  return `${JSON.stringify({ target: TARGET, records: RECORD_COUNT, sha256: digests }, null, 2)}\n`;
}
