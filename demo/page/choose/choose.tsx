import { type AlgorithmId, algorithms } from 'headsign';
import { useMemo, useState } from 'preact/hooks';
import { isHybrid, getBaseId, type AlgorithmRow, buildAlgorithmId } from '../catalog.ts';
import { Caution } from '../caution.tsx';
import { withJobWorker } from '../jobs/client.ts';
import { formatList, formatCount } from '../ui/format.ts';
import { SegmentedControl } from '../ui/segmented-control.tsx';
import { TaskStatus, useTask } from '../ui/task.tsx';
import { AlgorithmSummary } from './summary.tsx';
import { SizeChart } from './chart.tsx';
import type { BenchmarkData, Reference, TimesById } from './benchmark-data.ts';
import {
  filterRows,
  CATEGORIES,
  type Filter,
  Filters,
  DEFAULT_FILTER,
  filterByTime,
} from './filters.tsx';
import { Glossary } from './glossary.tsx';
import { Provenance } from './provenance.tsx';
import { ShortList } from './short-list.tsx';
import { AlgorithmTable } from './table.tsx';

const ChartLegend = ({ references }: { references: readonly Reference[] }) => (
  <ul class="chart-legend">
    {CATEGORIES.map((category) => (
      <li>
        <span class={`shape category-${category}`} /> Category {category}
      </li>
    ))}
    <li>
      <span class="caution-mark" /> Has a caution
    </li>
    <li>
      <span class="shape reference" /> NIST standards:{' '}
      {formatList(references.map(({ name, category }) => `${name} (category ${category})`))}
    </li>
  </ul>
);

interface Props {
  benchmark: BenchmarkData;
  selectedId: AlgorithmId;
  isDark: boolean;
  onSelect: (id: AlgorithmId) => void;
}

export function ChooseSection({ benchmark, selectedId, isDark, onSelect }: Props) {
  const [filter, setFilter] = useState(DEFAULT_FILTER);
  const [usesDeviceTimes, setUsesDeviceTimes] = useState(false);
  const [deviceTimes, setDeviceTimes] = useState<TimesById>({});
  const task = useTask();
  const updateFilter = (changes: Partial<Filter>) => setFilter({ ...filter, ...changes });

  // The chart and the table list non-hybrid ids. Selecting an id preserves the hybrid setting.
  const baseId = getBaseId(selectedId);
  const selectParameterSet = (id: AlgorithmId) =>
    onSelect(buildAlgorithmId(id, isHybrid(selectedId)));
  const times = usesDeviceTimes ? deviceTimes : benchmark.times;
  const matchingRows = filterRows(filter, baseId);
  const plot = useMemo(() => {
    const rows = filterByTime(matchingRows, filter, times);
    return {
      rows,
      times,
      references: benchmark.references,
      operation: filter.operation,
      selectedId: baseId,
    };
  }, [benchmark, filter, times, baseId]);
  const rowsIncludingDiscouraged = filterRows({ ...filter, showsDiscouraged: true }, baseId);

  function measureMatchingRows() {
    // The selected algorithm is measured first, and the remaining rows in ascending order of
    // signing time.
    const getSortKey = ({ id }: AlgorithmRow) =>
      id === baseId ? 0 : (benchmark.times[id]?.sign ?? Number.MAX_VALUE);
    const queue = matchingRows.toSorted((a, b) => getSortKey(a) - getSortKey(b));
    setUsesDeviceTimes(true);
    task.start('Measuring', (signal, reportProgress) =>
      withJobWorker(signal, async (runJob) => {
        for (const [index, { id, family }] of queue.entries()) {
          reportProgress(`Measuring ${id}, ${index + 1} of ${queue.length}`, index / queue.length);
          const measured = await runJob('measureAlgorithm', {
            id,
            usesGrinding: benchmark.grindingFamilies.includes(family),
          });
          setDeviceTimes((previous) => ({ ...previous, [id]: measured }));
        }
      }),
    );
  }

  return (
    <>
      <ShortList selectedId={selectedId} onSelect={onSelect} />
      <div class="card chooser">
        <AlgorithmSummary row={algorithms[selectedId]} times={times[baseId]} />
        <Caution id={selectedId} />
        <Filters filter={filter} onChange={updateFilter} />
        <div class="chooser-body">
          <SizeChart plot={plot} isDark={isDark} onSelect={selectParameterSet} />
          <div class="picker">
            <input
              type="search"
              aria-label="Filter by name"
              placeholder="Filter by name"
              value={filter.search}
              onInput={(event) => updateFilter({ search: event.currentTarget.value })}
            />
            <AlgorithmTable plot={plot} filter={filter} onSelect={selectParameterSet}>
              {filterByTime(rowsIncludingDiscouraged, filter, times).length > 0
                ? 'Only sets that the docs advise against match these filters.'
                : 'No algorithm matches these filters.'}
            </AlgorithmTable>
          </div>
          <ChartLegend references={benchmark.references} />
        </div>
        <div class="toolbar provenance">
          <Provenance
            benchmark={benchmark}
            deviceTimes={usesDeviceTimes ? deviceTimes : undefined}
          />
          <SegmentedControl
            legend="Times from"
            options={[
              [false, 'The project'],
              [true, 'This device'],
            ]}
            value={usesDeviceTimes}
            onChange={setUsesDeviceTimes}
          />
          <button disabled={matchingRows.length === 0} onClick={measureMatchingRows}>
            Measure {formatCount(matchingRows.length, 'algorithm')} here
          </button>
        </div>
        <TaskStatus task={task} />
      </div>
      <Glossary />
    </>
  );
}
