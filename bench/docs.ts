// Formats the figures of results.json for the docs. `npm run docs` writes them.
import { readFileSync } from 'node:fs';
import { resolveFromRoot } from '../scripts/lib/paths.ts';
import { formatTable, formatInteger } from '../scripts/lib/table.ts';
import type { Algorithm } from '../src/types.ts';
import { hasTarget, HEADLINE_IDS, isHeadline, MAIN_RUNNERS } from './algorithms.ts';
import { renderChart } from './chart.ts';
import {
  formatColdStartTable,
  formatMachine,
  formatPool,
  formatDetailTable,
  findRow,
  formatLargeFileTable,
  formatLongMessageTable,
  formatMs,
  formatOverheadTable,
  formatPair,
  getSignVerifyMs,
  computeSpeedups,
} from './report.ts';
import type { Results } from './results.ts';

export const RESULTS_PATH = resolveFromRoot('bench/results.json');
export const results = JSON.parse(readFileSync(RESULTS_PATH, 'utf8')) as Results;

/**
 * Families whose `peer` rows in results.json are of an older version, with different signatures.
 */
const OLDER_PEER_VERSIONS: Record<string, string | undefined> = { mqom: 'v2.1' };

const getTimes = (id: string, runner: string) => getSignVerifyMs(findRow(results, id, runner));
export const formatTimesInMs = (id: string, runner: string) =>
  formatPair(getTimes(id, runner), formatMs);
const formatTimesInKeccakUnits = (pairOfMs: readonly number[] | undefined) =>
  formatPair(pairOfMs, (value) => formatInteger(value / results.kMs));
const formatRatio = (value: number) => value.toFixed(1);

const formatRange = (ratios: number[]) =>
  `${formatRatio(Math.min(...ratios))} to ${formatRatio(Math.max(...ratios))}`;
const headlineRatios = HEADLINE_IDS.flatMap((id) => computeSpeedups(results, id, 'chromium')!);

export function formatSpeedSummary(): string {
  const formatSigningTime = (id: string, runner: string) =>
    `${formatMs(getTimes(id, runner)![0]!)} ms`;
  return (
    `In Chromium on an ${results.machine.processor}, MiRitH's hypercube \`Ia-fast\` and \`Ia-short\` run ${formatRange(headlineRatios)} times as fast as their\nauthors' fastest native build. ` +
    `In Node ${results.machine.versions.node}, \`Ia-fast\` signs in ${formatSigningTime(HEADLINE_IDS[0], 'node-simd')}, and the\nstandard SLH-DSA-SHA2-128f in ${formatSigningTime('SLH-DSA-SHA2-128f', 'liboqs-js')}. ` +
    '[Performance](docs/performance.md) has the figures and the method.'
  );
}

function formatPeerTable(algorithms: readonly Algorithm[]): string {
  return formatTable(
    ['algorithm', "the authors' code, ms", 'Chromium', 'Node', 'our AVX2'],
    algorithms.map(({ id, family }) => [
      id,
      formatTimesInMs(id, 'peer') +
        (OLDER_PEER_VERSIONS[family] ? ` (${OLDER_PEER_VERSIONS[family]})` : ''),
      ...['chromium', 'node-simd', 'avx2'].map((runner) =>
        formatPair(computeSpeedups(results, id, runner), (ratio) => `${formatRatio(ratio)}×`),
      ),
    ]),
  );
}

function formatFamilyTable(ids: readonly string[]): string {
  return formatTable(
    ['algorithm', 'Chromium, ms', 'Chromium, K', 'Node, K', 'Keccak alone, K', 'AVX2, K'],
    ids.map((id) => [
      id,
      formatTimesInMs(id, 'chromium'),
      formatTimesInKeccakUnits(getTimes(id, 'chromium')),
      formatTimesInKeccakUnits(getTimes(id, 'node-simd')),
      formatTimesInKeccakUnits(findRow(results, id, 'node-simd')?.floorMs),
      formatTimesInKeccakUnits(getTimes(id, 'avx2')),
    ]),
  );
}

function formatRunnerTable(): string {
  const runners = results.rows.filter((row) => row.algorithm === HEADLINE_IDS[0] && row.keygen);
  return formatTable(
    ['runner', ...HEADLINE_IDS],
    runners.map(({ runner }) => [runner, ...HEADLINE_IDS.map((id) => formatTimesInMs(id, runner))]),
  );
}

const selectAlgorithmsWithPeer = (algorithms: readonly Algorithm[]) =>
  algorithms.filter(({ id }) => findRow(results, id, 'peer'));

export function renderPeerChart(algorithms: readonly Algorithm[]): string {
  const comparableIds = selectAlgorithmsWithPeer(algorithms)
    .filter(({ family }) => !OLDER_PEER_VERSIONS[family])
    .map(({ id }) => id);
  return renderChart(results, comparableIds);
}

/** Returns the generated sections of docs/performance.md, by name. */
export function formatPerformanceSections(
  algorithms: readonly Algorithm[],
): Record<string, string> {
  const ids = algorithms.map(({ id }) => id);
  return {
    machine: formatMachine(results),
    authors: formatPeerTable(selectAlgorithmsWithPeer(algorithms)),
    standards: formatTable(
      ['algorithm', 'package', 'signature, bytes', 'sign / verify, ms'],
      results.rows
        .filter(
          ({ algorithm, runner }) =>
            !ids.includes(algorithm) || (isHeadline(algorithm) && runner === 'node-simd'),
        )
        .map((row) => [
          row.algorithm,
          isHeadline(row.algorithm) ? 'headsign' : row.runner,
          formatInteger(row.signatureBytes),
          formatPair(getSignVerifyMs(row), formatMs),
        ]),
    ),
    families: formatFamilyTable(ids.filter(hasTarget)),
    runners: formatRunnerTable(),
    detail: formatDetailTable(
      results,
      results.rows.filter(
        ({ algorithm, runner }) => isHeadline(algorithm) && MAIN_RUNNERS.includes(runner),
      ),
    ),
    overheads: formatOverheadTable(results, { includeTarget: false }),
    cold: formatColdStartTable(results),
    files: formatLargeFileTable(results),
    messages: formatLongMessageTable(results),
    pool: formatPool(results),
  };
}
