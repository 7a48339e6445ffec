import type { AlgorithmId } from 'headsign';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { getFamilyColor, type AlgorithmRow } from '../catalog.ts';
import { CautionMark } from '../caution.tsx';
import { formatNumber, formatDuration } from '../ui/format.ts';
import type { Filter } from './filters.tsx';
import type { Plot } from './plot.ts';

type Column = 'name' | 'size' | 'time';

interface SortOrder {
  readonly column: Column;
  readonly direction: 'ascending' | 'descending';
}

const nameCollator = new Intl.Collator('en', { numeric: true });

/** A row with no measured time sorts last in both directions. */
function sortRows(
  { rows, times, operation }: Plot,
  order: SortOrder | undefined,
): readonly AlgorithmRow[] {
  if (!order) return rows;
  const sign = order.direction === 'ascending' ? 1 : -1;
  const getTime = ({ id }: AlgorithmRow) => times[id]?.[operation] ?? sign * Number.MAX_VALUE;
  const comparators: Record<Column, (a: AlgorithmRow, b: AlgorithmRow) => number> = {
    name: (a, b) => nameCollator.compare(a.id, b.id),
    size: (a, b) => a.maxSignatureBytes - b.maxSignatureBytes,
    time: (a, b) => getTime(a) - getTime(b),
  };
  return rows.toSorted((a, b) => sign * comparators[order.column](a, b));
}

interface Props {
  plot: Plot;
  filter: Filter;
  onSelect: (id: AlgorithmId) => void;
  /** The message for an empty table. */
  children: string;
}

export function AlgorithmTable({ plot, filter, onSelect, children }: Props) {
  const { rows, times, operation, selectedId } = plot;
  const [order, setOrder] = useState<SortOrder>();
  const containerRef = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => void (containerRef.current!.scrollTop = 0), [order, filter]);

  // `scrollIntoView` would scroll both the page and the container.
  useLayoutEffect(() => {
    const container = containerRef.current!;
    const row = container.querySelector(':checked')?.closest('tr');
    if (!row) return;
    const top = row.offsetTop - container.scrollTop;
    if (top < row.offsetHeight || top > container.clientHeight - row.offsetHeight) {
      container.scrollTop = row.offsetTop - container.clientHeight / 2;
    }
  }, [selectedId]);

  function renderHeading(column: Column, text: string) {
    const currentDirection = order?.column === column ? order.direction : undefined;
    const direction = currentDirection === 'ascending' ? 'descending' : 'ascending';
    return (
      <th class={column === 'name' ? '' : 'number'} aria-sort={currentDirection}>
        <button onClick={() => setOrder({ column, direction })}>{text}</button>
      </th>
    );
  }

  return (
    <div class="algorithms" ref={containerRef}>
      <table aria-label="Algorithms">
        <thead>
          <tr>
            {renderHeading('name', 'Algorithm')}
            {renderHeading('size', 'Bytes')}
            {renderHeading('time', operation === 'sign' ? 'Sign' : 'Verify')}
          </tr>
        </thead>
        <tbody>
          {sortRows(plot, order).map((row) => {
            const ms = times[row.id]?.[operation];
            return (
              <tr key={row.id} onClick={() => onSelect(row.id)}>
                <th scope="row">
                  <label>
                    <input
                      type="radio"
                      class="overlay-input"
                      name="algorithm"
                      aria-label={row.id}
                      aria-description={row.caution}
                      checked={row.id === selectedId}
                      onChange={() => onSelect(row.id)}
                    />
                    <span
                      class={`shape category-${row.category}`}
                      style={{ color: getFamilyColor(row.family) }}
                    />
                    {row.id}
                    <CautionMark caution={row.caution} />
                  </label>
                </th>
                <td class="number">{formatNumber(row.maxSignatureBytes)}</td>
                <td class="number">{ms === undefined ? 'not timed' : formatDuration(ms)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {rows.length === 0 && <p class="empty">{children}</p>}
    </div>
  );
}
