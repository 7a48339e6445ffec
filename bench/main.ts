// npm run bench: runs the benchmark. docs/performance.md documents the options and the method.
import { availableParallelism, cpus } from 'node:os';
import { getMetadata } from '../scripts/families/index.ts';
import { runMain } from '../scripts/lib/process.ts';
import { compareWithCommit } from './against.ts';
import { isHeadline } from './algorithms.ts';
import { measureColdStarts } from './cold-start.ts';
import { measureLongMessages } from './long-messages.ts';
import { measureLargeFiles } from './large-files.ts';
import {
  BUDGET_MS,
  createJob,
  createNoMatchError,
  type Options,
  parseOptions,
  showProgress,
} from './options.ts';
import { npmPeers, timeNpmPeer } from './peers/index.ts';
import { measurePool } from './pool.ts';
import { formatReport } from './report.ts';
import type { Results, Row } from './results.ts';
import { mergeMinimumTimes, readSavedResults } from './resume.ts';
import { createPeerRunner, type Runner, withRunners } from './runners.ts';
import { selectMedianOverhead, type Overhead, type Samples, summarizeSamples } from './sample.ts';
import { loadWorkingTree, type Tree } from './tree.ts';
import { measureKeccakUnit } from './keccak-unit.ts';

/**
 * The number of messages that a scheme with grinding signs. `unselected` applies to an algorithm
 * that is measured only because of `--all`.
 */
const GRINDING_MESSAGE_COUNTS = { selected: 64, unselected: 16 };
const UNSELECTED_ROUNDS = 3;
const LARGE_FILE_ROUNDS = 3;
const PARTS = ['cold-start', 'large-files', 'long-messages', 'pool', 'overheads'];

/** Produces the samples of one result row, once in each round. */
interface Measurement extends Pick<Row, 'algorithm' | 'runner'> {
  rounds: number;
  signatureBytes?: number;
  permutations?: readonly [number, number];
  measure(): Promise<(Samples & { signatureBytes?: number }) | undefined>;
}

function planMeasurements(
  tree: Tree,
  runners: Map<string, Runner>,
  { shouldRun, shouldRunAlgorithm, shouldUseRunner, all, rounds }: Options,
): Measurement[] {
  const measurements: Measurement[] = [];
  for (const algorithm of Object.values(tree.headsign.algorithms)) {
    const isSelected = shouldRunAlgorithm(algorithm.id);
    const scope = { signAndVerifyOnly: !isHeadline(algorithm.id), includePermutation: isSelected };
    const job = createJob(
      algorithm,
      scope,
      GRINDING_MESSAGE_COUNTS[isSelected ? 'selected' : 'unselected'],
    );
    for (const [name, runner] of runners) {
      if (!(isSelected ? shouldUseRunner(name, algorithm.id) : all && name === 'chromium'))
        continue;
      measurements.push({
        algorithm: algorithm.id,
        runner: name,
        rounds: isSelected ? rounds : UNSELECTED_ROUNDS,
        signatureBytes: algorithm.maxSignatureBytes,
        permutations: getMetadata(algorithm).permutations,
        measure: () => runner.measure(job),
      });
    }
  }
  for (const npmPeer of npmPeers.filter(({ algorithm }) => shouldRun(algorithm))) {
    measurements.push({ ...npmPeer, rounds, measure: () => timeNpmPeer(npmPeer, BUDGET_MS) });
  }
  return measurements;
}

async function timeOverheads(runners: Map<string, Runner>, rounds: number, results: Results) {
  for (const [name, runner] of runners) {
    if (!runner.measureOverheads) continue;
    showProgress(`Overheads, ${name}`);
    const runs: Overhead[][] = [];
    while (runs.length < rounds) runs.push(await runner.measureOverheads());
    const rows = runs[0]!.map((_, i) => selectMedianOverhead(runs.map((run) => run[i]!)));
    results.overheads = { ...results.overheads, [name]: rows };
  }
}

/** Interleaves all measurements and `measureKeccakUnit`, so that system load biases no row. */
async function runRounds(
  tree: Tree,
  runners: Map<string, Runner>,
  options: Options,
  results: Results,
): Promise<void> {
  const measurements = planMeasurements(tree, runners, options);
  if (measurements.length === 0 && !PARTS.some(options.shouldRun))
    throw createNoMatchError(options);
  if (options.shouldRun('overheads')) await timeOverheads(runners, options.rounds, results);
  const samplesByMeasurement = new Map<Measurement, (Samples & { signatureBytes?: number })[]>();
  const permutationMs = new Map<string, number>();
  for (let round = 0; round < options.rounds; round++) {
    results.kMs = Math.min(results.kMs, measureKeccakUnit());
    if (options.shouldRun('cold-start'))
      results.coldStarts = await measureColdStarts(tree, results.coldStarts);
    if (options.shouldRun('large-files') && round < LARGE_FILE_ROUNDS)
      results.largeFiles = await measureLargeFiles(results.largeFiles);
    if (options.shouldRun('long-messages'))
      results.longMessages = await measureLongMessages(tree, results.longMessages);
    for (const measurement of measurements.filter(({ rounds }) => round < rounds)) {
      showProgress(`Round ${round + 1}: ${measurement.algorithm}, ${measurement.runner}`);
      results.kMs = Math.min(results.kMs, measureKeccakUnit());
      const samples = await measurement.measure();
      if (!samples) continue;
      samplesByMeasurement.set(measurement, [
        ...(samplesByMeasurement.get(measurement) ?? []),
        samples,
      ]);
      const minimumMs = permutationMs.get(measurement.runner) ?? Infinity;
      permutationMs.set(measurement.runner, Math.min(minimumMs, ...(samples.permutation ?? [])));
    }
  }
  showProgress();

  for (const [{ algorithm, runner, signatureBytes, permutations }, runs] of samplesByMeasurement) {
    const row: Row = {
      algorithm,
      runner,
      signatureBytes: signatureBytes ?? runs[0]!.signatureBytes!,
      memoryBytes: runs[0]!.memoryBytes,
      ...summarizeSamples(runs),
    };
    const msPerPermutation = permutationMs.get(runner)!;
    if (permutations && msPerPermutation < Infinity)
      row.floorMs = [permutations[0] * msPerPermutation, permutations[1] * msPerPermutation];
    mergeMinimumTimes(results.rows, row);
  }
}

await runMain(async () => {
  const options = parseOptions();
  if (options.against !== undefined) return compareWithCommit(options.against, options);
  const machine = {
    processor: cpus()[0]?.model.trim() ?? 'unknown',
    cores: availableParallelism(),
    versions: { node: process.versions.node },
  };
  const results: Results =
    options.resume === undefined
      ? { machine, kMs: measureKeccakUnit(), rounds: options.rounds, rows: [], notRun: [] }
      : readSavedResults(options.resume, machine);
  const tree = await loadWorkingTree();
  // The pool is measured first, because collecting the other measurements' garbage would block the
  // event loop.
  if (options.shouldRun('pool')) results.pool = await measurePool(tree);

  await withRunners(tree, options.runner, (runners, notRun) => {
    results.notRun = notRun;
    for (const [name, { version }] of runners) {
      if (version) results.machine.versions[name.replace(/-.*/, '')] = version;
    }
    if (options.peer) runners.set('peer', createPeerRunner(options.peer));
    return runRounds(tree, runners, options, results);
  });

  const roundNumber = (_: string, value: unknown) =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
  console.log(options.json ? JSON.stringify(results, roundNumber) : formatReport(results));
  return 0;
});
