// Renders the chart in docs/performance.md, which shows the speedup over the authors' native code.
import { findRow, getSignVerifyMs } from './report.ts';
import type { Results } from './results.ts';

const SERIES = [
  { runner: 'chromium', label: 'WebAssembly in Chromium', colour: '#0b7a75' },
  { runner: 'avx2', label: 'native AVX2', colour: '#e39b2b' },
];
const [WIDTH, LEFT_MARGIN, TOP_MARGIN, BAR_HEIGHT, ROW_HEIGHT, RIGHT_MARGIN] = [
  760, 220, 84, 13, 38, 50,
];

const renderText = (scaleX: number, y: number, content: string, attributes = '') =>
  `<text x="${scaleX.toFixed(1)}" y="${y}" ${attributes}>${content}</text>`;

export function renderChart(results: Results, ids: readonly string[]): string {
  const getTotalMs = (id: string, runner: string) =>
    getSignVerifyMs(findRow(results, id, runner))!.reduce((sum, ms) => sum + ms);
  const ratios = ids.map((id) =>
    SERIES.map(({ runner }) => getTotalMs(id, 'peer') / getTotalMs(id, runner)),
  );
  const scaleX = (ratio: number) =>
    LEFT_MARGIN + (ratio / Math.max(...ratios.flat())) * (WIDTH - LEFT_MARGIN - RIGHT_MARGIN);
  const bottom = TOP_MARGIN + ids.length * ROW_HEIGHT;

  const legend = SERIES.map(
    ({ label, colour }, i) =>
      `<rect x="${LEFT_MARGIN + 210 * i}" y="48" width="12" height="12" fill="${colour}"/>${renderText(LEFT_MARGIN + 210 * i + 18, 59, label)}`,
  );
  const bars = ids.flatMap((id, row) => [
    renderText(
      LEFT_MARGIN - 10,
      TOP_MARGIN + row * ROW_HEIGHT + BAR_HEIGHT + 5,
      id,
      'text-anchor="end"',
    ),
    ...SERIES.map(({ colour }, i) => {
      const [ratio, y] = [ratios[row]![i]!, TOP_MARGIN + row * ROW_HEIGHT + i * (BAR_HEIGHT + 1)];
      return `<rect x="${LEFT_MARGIN}" y="${y}" width="${(scaleX(ratio) - LEFT_MARGIN).toFixed(1)}" height="${BAR_HEIGHT}" fill="${colour}"/>${renderText(scaleX(Math.max(ratio, 1)) + 6, y + 11, `${ratio.toFixed(1)}×`, 'font-size="12"')}`;
    }),
  ]);
  const title = "Signing and verifying: speedup over the authors' native code";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 30}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2933">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    renderText(WIDTH / 2, 28, title, 'text-anchor="middle" font-size="16" font-weight="600"'),
    ...legend,
    ...bars,
    `<path d="M${scaleX(1).toFixed(1)} ${TOP_MARGIN - 8}V${bottom}" stroke="#1f2933" stroke-dasharray="4 3"/>`,
    renderText(scaleX(1), bottom + 16, 'the authors: 1×', 'text-anchor="middle" font-size="12"'),
    '</svg>\n',
  ].join('\n');
}
