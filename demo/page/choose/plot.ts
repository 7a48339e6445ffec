// Builds the Chart.js configuration: signature size against time, both on logarithmic axes.
import type { ChartConfiguration, ChartDataset, PointStyle, Scale } from 'chart.js';
import { type AlgorithmId, algorithms } from 'headsign';
import { getFamilyColor, families, type AlgorithmRow } from '../catalog.ts';
import { formatNumber, formatDuration } from '../ui/format.ts';
import type { Operation, Reference, TimesById } from './benchmark-data.ts';

export interface Plot {
  readonly rows: readonly AlgorithmRow[];
  readonly times: TimesById;
  readonly references: readonly Reference[];
  readonly operation: Operation;
  readonly selectedId: AlgorithmId;
}

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly name: string;
  readonly time: string;
  readonly id?: AlgorithmId;
}

export type Dataset = ChartDataset<'scatter', Point[]>;

/** Resolves the custom properties in `color`, which a canvas does not support. */
export type ResolveColor = (color: string) => string;

export const FONT = "'Inter Variable', sans-serif";
const SHAPES: Record<AlgorithmRow['category'], PointStyle> = {
  1: 'circle',
  3: 'triangle',
  5: 'rect',
};
/** The width of the band for algorithms with no measured time, as a fraction of the timed range. */
const UNTIMED_BAND_FRACTION = 0.14;

/** Returns the bounds of the time axis. The untimed band extends from `end` to `max`. */
export function getTimeRange({ rows, times, references, operation }: Plot) {
  const measuredTimes = rows.flatMap(({ id }) => times[id] ?? []);
  const allTimes = [...measuredTimes, ...references.flatMap(({ libraries }) => libraries)];
  const values = allTimes.length > 0 ? allTimes.map((timing) => timing[operation]) : [1, 1000];
  const min = Math.min(...values) / 2;
  const end = Math.max(...values) * 2;
  const hasUntimedBand = measuredTimes.length < rows.length;
  return {
    min,
    end,
    max: hasUntimedBand ? end * (end / min) ** UNTIMED_BAND_FRACTION : end,
    hasUntimedBand,
  };
}

function createDatasets(plot: Plot, resolveColor: ResolveColor, radius: number): Dataset[] {
  const { end, max } = getTimeRange(plot);
  const familyDatasets = families.map((family, index): Dataset => {
    const rows = plot.rows.filter((row) => row.family === family);
    const untimedX = end * (max / end) ** ((index + 1) / (families.length + 1));
    const color = resolveColor(getFamilyColor(family));
    const isTimed = rows.map(({ id }) => plot.times[id] !== undefined);
    return {
      data: rows.map(({ id, maxSignatureBytes: y }) => {
        const ms = plot.times[id]?.[plot.operation];
        return { id, name: id, x: ms ?? untimedX, y, time: ms ? formatDuration(ms) : 'not timed' };
      }),
      pointStyle: rows.map(({ category }) => SHAPES[category]),
      pointRadius: rows.map(({ category }) => radius + (category === 1 ? 0 : 1)),
      pointHoverRadius: radius + 3,
      pointBackgroundColor: isTimed.map((timed) => (timed ? color : 'transparent')),
      pointBorderColor: isTimed.map((timed) => (timed ? resolveColor('var(--card)') : color)),
    };
  });
  const referenceDatasets = plot.references.map(
    ({ name, category, signatureBytes, libraries }): Dataset => ({
      label: name,
      data: libraries.map((library) => ({
        name: `${name}, category ${category}, in ${library.name}`,
        x: library[plot.operation],
        y: signatureBytes,
        time: formatDuration(library[plot.operation]),
      })),
      order: -1,
      showLine: true,
      borderWidth: 1.5,
      borderColor: resolveColor('var(--text)'),
      backgroundColor: resolveColor('var(--card)'),
      pointStyle: 'rectRot',
      pointRadius: radius + 1,
      pointHoverRadius: radius + 3,
    }),
  );
  return [...familyDatasets, ...referenceDatasets];
}

/** Returns a callback that sets ticks at `multiples` of each power of ten, up to `maxValue`. */
const createTickBuilder = (multiples: number[], maxValue: number) => (scale: Scale) => {
  scale.ticks = Array.from({ length: 12 }, (_, power) => 10 ** (power - 3))
    .flatMap((power) => multiples.map((multiple) => ({ value: multiple * power })))
    .filter(({ value }) => value >= scale.min && value <= maxValue);
};

/** Splits the caution of `id` into lines, because a Chart.js tooltip does not wrap text. */
const wrapCaution = (id: AlgorithmId | undefined) =>
  (id && algorithms[id].caution?.match(/\S.{0,36}(?=\s|$)/g)) ?? [];

export function createChartConfiguration(
  plot: Plot,
  resolveColor: ResolveColor,
  isNarrow: boolean,
) {
  const { min, end, max, hasUntimedBand } = getTimeRange(plot);
  const sizes = [
    ...plot.rows.map((row) => row.maxSignatureBytes),
    ...plot.references.map((reference) => reference.signatureBytes),
  ];
  const textStyle = {
    color: resolveColor('var(--muted)'),
    font: { family: FONT, size: isNarrow ? 11 : 12 },
  };
  const createAxis = (title: string, formatTick: (value: number) => string) =>
    ({
      type: 'logarithmic',
      border: { display: false },
      grid: { color: resolveColor('var(--grid)'), tickLength: 0 },
      title: { ...textStyle, display: true, text: title },
      ticks: {
        ...textStyle,
        padding: 6,
        maxRotation: 0,
        callback: (value: unknown) => formatTick(+value!),
      },
    }) as const;
  const y = createAxis('Largest signature', (bytes) => `${bytes / 1000} kB`);
  return {
    data: { datasets: createDatasets(plot, resolveColor, isNarrow ? 3.5 : 5) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      elements: { point: { hitRadius: 6 } },
      interaction: { mode: 'nearest', intersect: true },
      scales: {
        x: {
          ...createAxis(`Time to ${plot.operation}`, formatDuration),
          min,
          max,
          afterBuildTicks: createTickBuilder([1], end),
        },
        y: {
          ...y,
          title: { ...y.title, display: !isNarrow },
          // Adds padding below the lowest point for the untimed band's label.
          min: Math.min(...sizes) / (hasUntimedBand ? 1.9 : 1.3),
          max: Math.max(...sizes) * 1.3,
          afterBuildTicks: createTickBuilder([1, 2, 5], Math.max(...sizes) * 1.3),
        },
      },
      plugins: {
        tooltip: {
          displayColors: false,
          padding: 10,
          backgroundColor: resolveColor('var(--text)'),
          titleColor: resolveColor('var(--card)'),
          bodyColor: resolveColor('var(--card)'),
          footerColor: resolveColor('var(--card)'),
          footerFont: { family: FONT, weight: 'normal' },
          titleFont: { family: FONT },
          bodyFont: { family: FONT },
          filter: (_, index) => index === 0,
          callbacks: {
            title: ([item]) => (item?.raw as Point | undefined)?.name,
            label: ({ raw }) => `${formatNumber((raw as Point).y)} bytes, ${(raw as Point).time}`,
            footer: ([item]) => wrapCaution((item?.raw as Point | undefined)?.id),
          },
        },
      },
    },
  } satisfies Omit<ChartConfiguration<'scatter', Point[]>, 'type'>;
}
