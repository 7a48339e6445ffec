import { readFileSync } from 'node:fs';
import { generateRspText, computeSha256Hex } from '../../scripts/kat/targets.ts';

const digests = JSON.parse(
  readFileSync(new URL('../vectors/mqom-nist-kat.json', import.meta.url)),
).sha256;

/**
 * Returns the computed SHA-256 of the first `recordCount` KAT records of `id`, and the authors'
 * published digest. The published digest excludes the file's header and its last blank line.
 */
export async function getKatDigests(target, id, recordCount) {
  const file = await generateRspText(target, id, recordCount);
  return {
    actual: computeSha256Hex(file.slice(file.indexOf('count = '), -1)),
    expected: digests[id][recordCount === 1 ? 'publishedSingle' : 'publishedAll'],
  };
}
