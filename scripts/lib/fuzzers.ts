// Implements the fuzzers. Each fuzzer resolves to a summary of its run, or rejects with the first
// failure.
import { mkdirSync } from 'node:fs';
import type { Algorithm } from '../../src/types.ts';
import { selectRepresentatives } from '../families/selection.ts';
import { loadBuiltPackage } from './built.ts';
import { buildPreset, hasAvx512, nativeTargets, runTool } from './native.ts';
import { resolveFromRoot } from './paths.ts';
import { runCommand } from './process.ts';

const PRESET = 'avx2-sanitize-clang';

export interface FuzzOptions {
  readonly seconds: number;
  /** The random seed, a positive integer below 2^31. */
  readonly seed: number;
}

export type Fuzzer = (options: FuzzOptions) => Promise<string>;

interface ParserFuzzOptions {
  readonly seed: number;
  /** The corpus directory. A failing input is written to `${corpus}-*`. */
  readonly corpus: string;
  readonly seconds?: number;
  /** For a new corpus: the number of mutated inputs to run, with no time limit. */
  readonly inputs?: number;
  /** A build directory that replaces the build directory of `PRESET`. */
  readonly build?: string;
}

/** native/test/fuzz.c writes 4 valid inputs for each algorithm, and libFuzzer adds 2 inputs. */
const countInitialInputs = (ids: string[]) => 4 * ids.length + 2;

/**
 * Runs libFuzzer on verification and key import for the algorithms `ids`.
 * @returns The number of generated inputs, excluding those replayed from the corpus.
 */
export async function fuzzParsers(ids: string[], settings: ParserFuzzOptions): Promise<number> {
  const { seed, corpus, seconds = 0, inputs, build } = settings;
  mkdirSync(corpus, { recursive: true });
  const options = [
    `-max_total_time=${seconds}`,
    `-runs=${inputs === undefined ? -1 : inputs && countInitialInputs(ids) + inputs}`,
    `-seed=${seed}`,
    '-max_len=140000',
    `-artifact_prefix=${corpus}-`,
  ];
  const program = `${build ?? (await buildPreset(PRESET))}/fuzz-parsers`;
  const log = await runCommand('sh', ['-c', '"$@" 2>&1', 'sh', program, ...options, corpus], {
    env: { ...process.env, HEADSIGN_FUZZ_IDS: ids.join(' '), HEADSIGN_FUZZ_CORPUS: corpus },
  });
  return Number(/^Done (\d+) runs/m.exec(log)![1]) - Number(/^#(\d+)\s+INITED/m.exec(log)![1]);
}

/**
 * Compares the optimised kernels with `ref` on random inputs, under the sanitizers.
 * @returns The number of comparisons.
 */
export async function fuzzKernels({ seconds, seed }: FuzzOptions): Promise<number> {
  const names = (await hasAvx512()) ? (['avx512', 'avx2'] as const) : (['avx2'] as const);
  await buildPreset(PRESET);
  const deadline = performance.now() + 1000 * seconds;
  let comparisons = 0;
  for (let runSeed = seed; comparisons === 0 || performance.now() < deadline; runSeed++) {
    const target = { ...nativeTargets[names[runSeed % names.length]!], preset: PRESET };
    const output = await runTool(target, 'test-kernels', [String(runSeed)]);
    comparisons += Number(/(\d+) comparisons/.exec(output)![1]);
  }
  return comparisons;
}

/** Runs fast-check on the parsers of JWKs, signature files and `.rsp` files. */
const fuzzFileParsers: Fuzzer = async ({ seconds, seed }) => {
  const output = await runCommand(
    'npx',
    ['--no', '--', 'vitest', 'run', 'test/security/parsers.test.ts'],
    {
      cwd: resolveFromRoot(),
      env: { ...process.env, HEADSIGN_FUZZ: JSON.stringify({ seconds, seed }) },
    },
  );
  const counts = [...output.matchAll(/(\d+) inputs/g)].map(([, count]) => Number(count));
  return `${counts.reduce((a, b) => a + b, 0)} inputs`;
};

/** Returns the ids of each family's representative algorithms. */
export function groupIdsByFamily(all: readonly Algorithm[]): Map<string, string[]> {
  const ids = new Map<string, string[]>();
  for (const { id, family } of selectRepresentatives(all))
    ids.set(family, [...(ids.get(family) ?? []), id]);
  return ids;
}

/** Returns the fuzzers by name. A family's corpus and failing inputs persist in build/fuzz/. */
export async function listFuzzers(): Promise<Map<string, Fuzzer>> {
  const fuzzers = new Map<string, Fuzzer>();
  for (const [family, ids] of groupIdsByFamily(
    Object.values((await loadBuiltPackage()).headsign.algorithms),
  )) {
    fuzzers.set(family, async (options) => {
      const inputs = await fuzzParsers(ids, {
        ...options,
        corpus: resolveFromRoot('build/fuzz', family),
      });
      if (inputs === 0)
        throw new Error(
          `not run: replaying the corpus exhausted --seconds (${options.seconds}); increase it`,
        );
      return `${inputs} new inputs`;
    });
  }
  fuzzers.set('kernels', async (options) => `${await fuzzKernels(options)} comparisons`);
  return fuzzers.set('files', fuzzFileParsers);
}
