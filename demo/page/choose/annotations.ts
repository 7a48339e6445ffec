// A Chart.js plugin that draws the band for algorithms with no measured time, the labels of the
// standardised schemes, and the selection ring.
import type { Chart, Plugin } from 'chart.js';
import { type Dataset, FONT, type ResolveColor, type Plot, getTimeRange } from './plot.ts';

interface Position {
  x: number;
  y: number;
}

const LINE_HEIGHT = 13;

/**
 * Draws `text` near `anchor`, at the position that overlaps the fewest points in `occupied`, and
 * appends the label's points to `occupied`.
 */
function drawLabel(
  { ctx, chartArea }: Chart,
  text: string,
  anchor: Position,
  occupied: Position[],
): void {
  const halfWidth = ctx.measureText(text).width / 2 + 4;
  const clampX = (x: number) =>
    Math.max(chartArea.left + halfWidth, Math.min(chartArea.right - halfWidth, x));
  const findOverlaps = ({ x, y }: Position) =>
    occupied.filter(
      (other) => Math.abs(other.x - x) < halfWidth + 3 && Math.abs(other.y - y) < LINE_HEIGHT - 1,
    );
  const candidatePositions = [0, halfWidth - 8, 8 - halfWidth].flatMap((dx) =>
    [-LINE_HEIGHT, LINE_HEIGHT + 1].map((dy) => ({ x: clampX(anchor.x + dx), y: anchor.y + dy })),
  );
  const { x, y } = candidatePositions.sort(
    (a, b) => findOverlaps(a).length - findOverlaps(b).length,
  )[0]!;
  ctx.strokeText(text, x, y);
  ctx.fillText(text, x, y);
  for (let dx = -halfWidth; dx <= halfWidth; dx += 8) occupied.push({ x: x + dx, y });
}

export const createAnnotationPlugin = (
  getPlot: () => Plot,
  resolveColor: ResolveColor,
): Plugin<'scatter'> => ({
  id: 'annotations',

  beforeDatasetsDraw({ ctx, chartArea: { top, right, height }, scales }) {
    const { end, hasUntimedBand } = getTimeRange(getPlot());
    if (!hasUntimedBand) return;
    const left = scales.x!.getPixelForValue(end);
    ctx.save();
    ctx.fillStyle = resolveColor('var(--surface)');
    ctx.fillRect(left, top, right - left, height);
    ctx.fillStyle = resolveColor('var(--muted)');
    ctx.font = `11px ${FONT}`;
    ctx.textAlign = 'center';
    ctx.fillText('not', (left + right) / 2, top + height - LINE_HEIGHT - 8);
    ctx.fillText('timed', (left + right) / 2, top + height - 8);
    ctx.restore();
  },

  afterDatasetsDraw(chart) {
    const { ctx } = chart;
    const datasets = chart.data.datasets as Dataset[];
    const positions = datasets.map((_, index): Position[] => chart.getDatasetMeta(index).data);
    const occupied = positions.flat();
    ctx.save();
    Object.assign(ctx, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
    ctx.font = `600 ${chart.width < 480 ? 9.5 : 11.5}px ${FONT}`;
    ctx.fillStyle = resolveColor('var(--text)');
    for (const [index, { label: name, data }] of datasets.entries()) {
      const datasetPositions = positions[index]!;
      const selectedPosition =
        datasetPositions[data.findIndex(({ id }) => id === getPlot().selectedId)];
      if (selectedPosition) {
        Object.assign(ctx, { strokeStyle: resolveColor('var(--text)'), lineWidth: 2 });
        ctx.beginPath();
        ctx.arc(selectedPosition.x, selectedPosition.y, 10, 0, 2 * Math.PI);
        ctx.stroke();
      }
      if (name && datasetPositions[0]) {
        Object.assign(ctx, { strokeStyle: resolveColor('var(--card)'), lineWidth: 4 });
        drawLabel(
          chart,
          name,
          { x: (datasetPositions[0].x + datasetPositions.at(-1)!.x) / 2, y: datasetPositions[0].y },
          occupied,
        );
      }
    }
    ctx.restore();
  },
});
