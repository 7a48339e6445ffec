// npm run bench -- --against COMMIT: times the working tree and COMMIT in alternating trials.
import { formatTable } from '../scripts/lib/table.ts';
import { DEFAULT_ID, isHeadline } from './algorithms.ts';
import { measureColdStart } from './cold-start.ts';
import { measureLongMessages } from './long-messages.ts';
import { createJob, createNoMatchError, type Options, showProgress } from './options.ts';
import { measurePool } from './pool.ts';
import { formatMs } from './report.ts';
import { type Runner, withRunners } from './runners.ts';
import { computeMedian, OPERATIONS, summarizeSamples } from './sample.ts';
import targets from './targets.json' with { type: 'json' };
import { loadWorkingTree, type Tree, loadCommitTree } from './tree.ts';

/** The maximum multiple of `--rounds` for a row above `targets.slowdown`, to reduce variance. */
const MAX_ROUND_MULTIPLIER = 4;
/**
 * Time budget of one trial. It is short, so that both trials of a pair run under the same system
 * load.
 */
const TRIAL_BUDGET_MS = 6;
const ROUND_MS = 500;
const GRINDING_MESSAGE_COUNT = 4;

interface Contender {
  readonly tree: Tree;
  readonly runners: Map<string, Runner>;
}

/** The time of each operation, in milliseconds. */
type Times = Record<string, number>;

interface Benchmark {
  readonly name: string;
  readonly runner: string;
  readonly runTrial: (contender: Contender) => Promise<Times>;
}

export interface Comparison {
  name: string;
  runner: string;
  /** The times of each pair of consecutive trials, one for each tree. */
  pairs: { current: Times; baseline: Times }[];
}

function listAlgorithmBenchmarks(
  current: Contender,
  baseline: Contender,
  options: Options,
): Benchmark[] {
  const runners = [...current.runners.keys()].filter((name) => baseline.runners.has(name));
  return Object.values(current.tree.headsign.algorithms)
    .filter(({ id }) => options.shouldRunAlgorithm(id) && id in baseline.tree.headsign.algorithms)
    .flatMap((algorithm) =>
      runners
        .filter((runner) => options.shouldUseRunner(runner, algorithm.id))
        .map((runner) => ({
          name: algorithm.id,
          runner,
          async runTrial(contender: Contender) {
            const scope = {
              signAndVerifyOnly: !isHeadline(algorithm.id),
              includePermutation: false,
            };
            const job = createJob(algorithm, scope, GRINDING_MESSAGE_COUNT);
            const trialJob = { ...job, budgetMs: TRIAL_BUDGET_MS, reuseInstance: true };
            const timings = summarizeSamples([
              (await contender.runners.get(runner)!.measure(trialJob))!,
            ]);
            return Object.fromEntries(Object.entries(timings).map(([name, { ms }]) => [name, ms]));
          },
        })),
    );
}

const defineNodeBenchmark = (name: string, measure: (tree: Tree) => Promise<Times>): Benchmark => ({
  name,
  runner: 'node-simd',
  runTrial: ({ tree }) => measure(tree),
});

const NODE_BENCHMARKS = [
  defineNodeBenchmark('cold-start', async (tree) => ({
    verify: (await measureColdStart(tree, DEFAULT_ID, 1)).total,
  })),
  defineNodeBenchmark('long-messages', async (tree) => {
    const { sign, signWithPreparedState, verify } = (await measureLongMessages(tree)).at(-1)!;
    return { sign, signWithPreparedState, verify };
  }),
  defineNodeBenchmark('pool', async (tree) => ({ verify: (await measurePool(tree, 3)).poolMs })),
];

/** Returns the median current / baseline ratio of `operation`, or `NaN` if it was not timed. */
const computeRatio = ({ pairs }: Comparison, operation: string) =>
  computeMedian(pairs.map(({ current, baseline }) => current[operation]! / baseline[operation]!));

const exceedsSlowdownLimit = (row: Comparison, operation: string) =>
  computeRatio(row, operation) > targets.slowdown;

const hasRegression = (row: Comparison) =>
  OPERATIONS.some((operation) => exceedsSlowdownLimit(row, operation));

async function runComparison(
  contenders: Record<'current' | 'baseline', Contender>,
  options: Options,
) {
  const benchmarks = [
    ...NODE_BENCHMARKS.filter(({ name }) => options.shouldRun(name)),
    ...listAlgorithmBenchmarks(contenders.current, contenders.baseline, options),
  ];
  if (benchmarks.length === 0) throw createNoMatchError(options);
  const rows = benchmarks.map(({ name, runner }): Comparison => ({ name, runner, pairs: [] }));
  for (let round = 0; round < MAX_ROUND_MULTIPLIER * options.rounds; round++) {
    for (const [i, row] of rows.entries()) {
      if (round >= options.rounds && !hasRegression(row)) continue;
      showProgress(`Round ${round + 1}: ${row.name}, ${row.runner}`);
      const deadline = performance.now() + ROUND_MS;
      do {
        const pair = { current: {}, baseline: {} };
        const order = row.pairs.length % 2 ? ['current', 'baseline'] : ['baseline', 'current'];
        for (const contender of order as (keyof typeof pair)[]) {
          pair[contender] = await benchmarks[i]!.runTrial(contenders[contender]);
        }
        row.pairs.push(pair);
      } while (performance.now() < deadline);
    }
  }
  showProgress();
  return rows;
}

export function formatComparison(commit: string, rows: readonly Comparison[]): string {
  const formatCell = (row: Comparison, operation: string) => {
    const ratio = computeRatio(row, operation);
    if (!ratio) return '';
    const minimumMs = Math.min(...row.pairs.map(({ current }) => current[operation]!));
    return `${ratio.toFixed(3)} (${formatMs(minimumMs)})${exceedsSlowdownLimit(row, operation) ? ' SLOWER' : ''}`;
  };
  const cells = rows.map((row) => [
    row.name,
    row.runner,
    ...OPERATIONS.map((operation) => formatCell(row, operation)),
    String(row.pairs.length),
  ]);
  return [
    `Time of the working tree divided by that of ${commit}. In parentheses, its minimum in milliseconds.`,
    formatTable(['row', 'runner', ...OPERATIONS, 'pairs'], cells),
    `${rows.filter(hasRegression).length} of ${rows.length} rows have a ratio above ${targets.slowdown}.`,
  ].join('\n\n');
}

/** @returns The exit status, which is 1 if a row's ratio exceeds `targets.slowdown`. */
export async function compareWithCommit(commit: string, options: Options): Promise<number> {
  const [baselineTree, currentTree] = [await loadCommitTree(commit), await loadWorkingTree()];
  return withRunners(currentTree, options.runner, (currentRunners, currentNotRun) =>
    withRunners(
      baselineTree,
      [...currentRunners.keys()],
      async (baselineRunners, baselineNotRun) => {
        const current = { tree: currentTree, runners: currentRunners };
        const baseline = { tree: baselineTree, runners: baselineRunners };
        const rows = await runComparison({ current, baseline }, options);
        const notRun = [...currentNotRun, ...baselineNotRun];
        const text = [
          formatComparison(commit, rows),
          ...notRun.map((reason) => `Not run: ${reason}`),
        ];
        console.log(options.json ? JSON.stringify({ commit, rows, notRun }) : text.join('\n\n'));
        return rows.some(hasRegression) ? 1 : 0;
      },
    ),
  );
}
