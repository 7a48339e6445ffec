// Formats the results as Markdown tables.
import { formatTable, formatInteger } from '../scripts/lib/table.ts';
import type { Results, Row } from './results.ts';
import { computeOverheadRatio, type Timing } from './sample.ts';
import targets from './targets.json' with { type: 'json' };

type TargetsById = Record<string, number[] | undefined>;

const TARGETS: Record<string, TargetsById | undefined> = {
  'node-simd': targets.wasm,
  chromium: targets.wasm,
  avx2: targets.avx2,
  avx512: targets.avx512,
};

export const formatMs = (value: number) =>
  value >= 100 ? formatInteger(value) : value.toPrecision(3);
export const formatPair = (
  values: readonly (number | undefined)[] | undefined,
  formatValue: (value: number) => string,
) => (values?.every((value) => value !== undefined) ? values.map(formatValue).join(' / ') : '');

export const findRow = ({ rows }: Results, algorithm: string, runner: string) =>
  rows.find((row) => row.algorithm === algorithm && row.runner === runner);

export const getSignVerifyMs = (row: Row | undefined) =>
  row?.sign && row.verify && [row.sign.ms, row.verify.ms];

export const computeSpeedups = (results: Results, id: string, runner: string) =>
  getSignVerifyMs(findRow(results, id, 'peer'))?.map(
    (time, i) => time / getSignVerifyMs(findRow(results, id, runner))![i]!,
  );

export function formatMachine({ machine, kMs, rounds }: Results): string {
  const versions = Object.entries(machine.versions).map((entry) => entry.join(' '));
  return `${machine.processor}, ${machine.cores} cores; ${versions.join(', ')}. K was ${formatInteger(kMs * 1e6)} ns, over ${rounds} rounds.`;
}

/** Tabulates the loaded-key times of `rows` against the Keccak lower bound, target and peer. */
export function formatSpeedTable(results: Results, rows: readonly Row[]): string {
  const formatKeccakUnits = (value: number) => formatInteger(value / results.kMs);
  const cells = rows.map((row) => {
    const signVerifyMs = getSignVerifyMs(row)!;
    const target = TARGETS[row.runner]?.[row.algorithm];
    const isMet = target?.every((limit, i) => signVerifyMs[i]! / results.kMs <= limit);
    return [
      row.algorithm,
      row.runner,
      formatPair(signVerifyMs, formatMs),
      formatPair(signVerifyMs, formatKeccakUnits),
      formatPair(row.floorMs, formatKeccakUnits),
      target ? `${formatPair(target, formatInteger)} ${isMet ? 'met' : 'MISSED'}` : '',
      formatPair(computeSpeedups(results, row.algorithm, row.runner), (ratio) => ratio.toFixed(1)),
    ];
  });
  return formatTable(
    [
      'algorithm',
      'runner',
      'sign / verify, ms',
      'in K',
      'Keccak alone, K',
      'target, K',
      'speedup over peer',
    ],
    cells,
  );
}

/** Formats the measurements of `rows` that `formatSpeedTable` omits. */
export function formatDetailTable({ kMs }: Results, rows: readonly Row[]): string {
  const formatTimings = (...timings: (Timing | undefined)[]) => {
    const values = timings.map((timing) => timing?.ms);
    return (
      formatPair(values, formatMs) &&
      `${formatPair(values, formatMs)} (${formatPair(values, (value) => formatInteger(value / kMs))})`
    );
  };
  const formatPercent = (fraction: number) =>
    `${(100 * fraction).toFixed(fraction < 0.1 ? 1 : 0)}%`;
  return formatTable(
    [
      'algorithm',
      'runner',
      'keygen, ms (K)',
      'fresh key, ms (K)',
      'prepared',
      'spread',
      'memory, kB',
    ],
    rows
      .filter((row) => row.keygen)
      .map((row) => [
        row.algorithm,
        row.runner,
        formatTimings(row.keygen),
        row.signFresh
          ? formatTimings(row.signFresh, row.verifyFresh)
          : `- / ${formatTimings(row.verifyFresh)}`,
        row.signWithPreparedState ? formatPercent(row.signWithPreparedState.ms / row.sign!.ms) : '',
        formatPercent(Math.max(row.sign!.spread, row.verify!.spread)),
        row.memoryBytes ? formatInteger(row.memoryBytes / 1000) : '',
      ]),
  );
}

export function formatColdStartTable({ coldStarts, kMs }: Results): string {
  if (!coldStarts) return '';
  return formatTable(
    ['algorithm', 'cold start, ms', 'in K', 'import', 'compile, import a key', 'first verify'],
    coldStarts.map((cold) => [
      cold.algorithm,
      formatMs(cold.total),
      formatInteger(cold.total / kMs),
      ...[cold.import, cold.key, cold.verify].map(formatMs),
    ]),
  );
}

export function formatLargeFileTable({ largeFiles }: Results): string {
  if (!largeFiles?.length) return '';
  const formatSeconds = (value: number) => (value / 1000).toFixed(2);
  return formatTable(
    ['1 GiB', 'sign / verify, s', '`openssl dgst`, s', 'ratio', 'memory, MB'],
    largeFiles.map(({ hash, sign, verify, openssl, peakBytes }) => [
      hash,
      formatPair([sign, verify], formatSeconds),
      formatSeconds(openssl),
      formatPair([sign, verify], (value) => (value / openssl).toFixed(2)),
      formatInteger(peakBytes / 1e6),
    ]),
  );
}

export function formatLongMessageTable({ longMessages }: Results): string {
  if (!longMessages) return '';
  return formatTable(
    ['message, bytes', 'sign, ms', 'prepared sign, ms', 'verify, ms'],
    longMessages.map((row) => [
      formatInteger(row.bytes),
      ...[row.sign, row.signWithPreparedState, row.verify].map(formatMs),
    ]),
  );
}

export function formatPool({ pool }: Results): string {
  if (!pool) return '';
  return (
    `\`verifyMany\` checks ${formatInteger(pool.signatures)} signatures in ${formatMs(pool.poolMs)} ms, ` +
    `${(pool.singleMs / pool.poolMs).toFixed(2)} times as fast as one thread, and blocks the ` +
    `calling thread for at most ${formatMs(pool.longestBlockMs)} ms.`
  );
}

export function formatOverheadTable({ overheads }: Results, { includeTarget = true } = {}): string {
  if (!overheads) return '';
  return formatTable(
    [
      'algorithm',
      'runner',
      'call',
      'ms',
      'its parts, ms',
      'ratio',
      ...(includeTarget ? ['target'] : []),
    ],
    Object.entries(overheads).flatMap(([runner, rows]) =>
      rows.map((row) => {
        const { algorithm, call, wholeMs, partsMs } = row;
        const ratio = computeOverheadRatio(row);
        const limit = targets.overhead[call];
        const target = `${limit} ${ratio <= limit ? 'met' : 'MISSED'}`;
        const parts = partsMs.map(formatMs).join(' + ');
        return [
          algorithm,
          runner,
          call,
          formatMs(wholeMs),
          parts,
          ratio.toFixed(3),
          ...(includeTarget ? [target] : []),
        ];
      }),
    ),
  );
}

export function formatReport(results: Results): string {
  const { rows, notRun } = results;
  const parts = [
    formatMachine(results),
    rows.length > 0 && formatSpeedTable(results, rows),
    rows.some((row) => row.keygen) && formatDetailTable(results, rows),
    formatColdStartTable(results),
    formatLargeFileTable(results),
    formatLongMessageTable(results),
    formatPool(results),
    formatOverheadTable(results),
    ...notRun.map((reason) => `Not run: ${reason}`),
  ];
  return parts.filter(Boolean).join('\n\n');
}
