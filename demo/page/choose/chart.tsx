import {
  Chart,
  LineElement,
  LogarithmicScale,
  PointElement,
  ScatterController,
  Tooltip,
} from 'chart.js';
import type { AlgorithmId } from 'headsign';
import { useEffect, useRef } from 'preact/hooks';
import { formatCount } from '../ui/format.ts';
import { useMediaQuery } from '../ui/media-query.ts';
import { createAnnotationPlugin } from './annotations.ts';
import {
  createChartConfiguration,
  FONT,
  type ResolveColor,
  type Plot,
  type Point,
} from './plot.ts';

Chart.register(ScatterController, PointElement, LineElement, LogarithmicScale, Tooltip);

const createColorResolver =
  (element: HTMLElement): ResolveColor =>
  (color) => {
    element.style.color = color;
    return getComputedStyle(element).color;
  };

interface Props {
  plot: Plot;
  isDark: boolean;
  onSelect: (id: AlgorithmId) => void;
}

export function SizeChart({ plot, isDark, onSelect }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<'scatter', Point[]>>(null);
  const drawnPlot = useRef(plot);
  const isNarrow = useMediaQuery('(max-width: 40rem)');

  useEffect(() => {
    const element = canvas.current!;
    const resolveColor = createColorResolver(element);
    drawnPlot.current = plot;
    const configuration = createChartConfiguration(plot, resolveColor, isNarrow);
    if (chart.current) {
      Object.assign(chart.current, configuration).update();
      return;
    }
    const plugins = [createAnnotationPlugin(() => drawnPlot.current, resolveColor)];
    chart.current = new Chart(element, { type: 'scatter', ...configuration, plugins });
    // The browser does not redraw a canvas when its font finishes loading.
    document.fonts.load(`12px ${FONT}`).then(
      () => chart.current?.update(),
      () => undefined,
    );
  }, [plot, isDark, isNarrow]);

  const findIdAtPointer = (event: Event) => {
    const [hit] =
      chart.current?.getElementsAtEventForMode(event, 'nearest', { intersect: true }, false) ?? [];
    return hit && chart.current?.data.datasets[hit.datasetIndex]?.data[hit.index]?.id;
  };
  return (
    <div class="chart">
      <canvas
        ref={canvas}
        role="img"
        aria-label={`Signature size against time to ${plot.operation}, for ${formatCount(plot.rows.length, 'algorithm')}. The table of algorithms has the same figures.`}
        onMouseMove={(event) =>
          (event.currentTarget.style.cursor = findIdAtPointer(event) ? 'pointer' : '')
        }
        onClick={(event) => {
          const id = findIdAtPointer(event);
          if (id) onSelect(id);
        }}
      />
    </div>
  );
}
