// Generates known-answer test files on any target, and reads their expected digests.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type { Algorithm, AlgorithmId } from '../../src/entries/index.ts';
import { generateRsp, MAX_RECORDS } from '../../src/kat/generate.ts';
import { loadBuiltPackage } from '../lib/built.ts';
import { type NativeName, nativeTargets, runTool } from '../lib/native.ts';
import { resolveFromRoot } from '../lib/paths.ts';
import { createChoiceError } from '../lib/process.ts';

export type Target = 'wasm-simd' | 'wasm-scalar' | NativeName;

/**
 * The default targets. `avx512` and `neon-sha3` are alternative implementations in the `avx2` and
 * `neon` builds, and run only when selected explicitly.
 */
export const MAIN_TARGETS: readonly Target[] = [
  'wasm-simd',
  'wasm-scalar',
  'ref',
  'avx2',
  'neon',
  'm4',
];

export function parseTarget(name: string): Target {
  const all = new Set([...MAIN_TARGETS, ...Object.keys(nativeTargets)]);
  if (!all.has(name)) throw createChoiceError('target', name, all);
  return name as Target;
}

export async function resolveAlgorithm(id: string): Promise<Algorithm<AlgorithmId>> {
  const { headsign } = await loadBuiltPackage();
  // For an unknown `id`, `generateKeyPair` throws an error that suggests the most similar id.
  if (!Object.hasOwn(headsign.algorithms, id)) await headsign.generateKeyPair(id as AlgorithmId);
  return headsign.algorithms[id as AlgorithmId];
}

/** @throws `UnavailableError` if `target` cannot be built or run on this machine. */
export async function generateRspText(
  target: Target,
  id: string,
  recordCount: number,
): Promise<string> {
  const algorithm = await resolveAlgorithm(id);
  if (target === 'wasm-simd' || target === 'wasm-scalar') {
    const build = target === 'wasm-simd' ? 'simd' : 'scalar';
    return generateRsp(
      { hazmat: (await loadBuiltPackage()).hazmat, algorithm, build },
      recordCount,
    );
  }
  return runTool(nativeTargets[target], 'headsign-kat', [id, String(recordCount)]);
}

export const computeSha256Hex = (text: string) => createHash('sha256').update(text).digest('hex');

/** Returns the SHA-256 in test/vectors for `recordCount` records of `id`, or `undefined`. */
export function getExpectedDigest(id: string, recordCount: number): string | undefined {
  const directory = resolveFromRoot('test/vectors');
  for (const name of readdirSync(directory).filter((file) => file.endsWith('-nist-kat.json'))) {
    const file = JSON.parse(readFileSync(`${directory}/${name}`, 'utf8')) as {
      sha256: Record<string, { first: string; all?: string }>;
    };
    const digests = file.sha256[id];
    if (digests) return { 1: digests.first, [MAX_RECORDS]: digests.all }[recordCount];
  }
  return undefined;
}
