// Renders and applies the filters of the chart and the table.
import type { AlgorithmId } from 'headsign';
import {
  getFamilyColor,
  families,
  getFamilyName,
  isDiscouraged,
  type AlgorithmRow,
  rows,
} from '../catalog.ts';
import { formatDuration } from '../ui/format.ts';
import { SegmentedControl } from '../ui/segmented-control.tsx';
import type { Operation, TimesById } from './benchmark-data.ts';

export const CATEGORIES = [...new Set(rows.map(({ category }) => category))].sort((a, b) => a - b);
const TIME_LIMITS_MS = [1, 10, 100];

export interface Filter {
  readonly operation: Operation;
  /** For `category` and `maxTimeMs`, 0 disables the filter. */
  readonly category: number;
  readonly maxTimeMs: number;
  readonly hiddenFamilies: readonly string[];
  readonly search: string;
  readonly showsDiscouraged: boolean;
}

export const DEFAULT_FILTER: Filter = {
  operation: 'sign',
  category: 0,
  maxTimeMs: 0,
  hiddenFamilies: [],
  search: '',
  showsDiscouraged: false,
};

/** Applies every filter except `maxTimeMs`. `selectedId` is exempt from `isDiscouraged`. */
export function filterRows(filter: Filter, selectedId: AlgorithmId): AlgorithmRow[] {
  const searchTerms = filter.search.toLowerCase().split(/\s+/);
  return rows.filter(
    (row) =>
      (filter.category === 0 || row.category === filter.category) &&
      (filter.showsDiscouraged || !isDiscouraged(row) || row.id === selectedId) &&
      !filter.hiddenFamilies.includes(row.family) &&
      searchTerms.every((term) => row.id.toLowerCase().includes(term)),
  );
}

export const filterByTime = (
  inputRows: AlgorithmRow[],
  { maxTimeMs, operation }: Filter,
  times: TimesById,
) =>
  inputRows.filter(
    ({ id }) => maxTimeMs === 0 || (times[id]?.[operation] ?? Infinity) <= maxTimeMs,
  );

interface Props {
  filter: Filter;
  onChange: (changes: Partial<Filter>) => void;
}

export function Filters({ filter, onChange }: Props) {
  const hiddenFamilies = filter.hiddenFamilies;
  const toggleFamily = (family: string) =>
    onChange({
      hiddenFamilies: hiddenFamilies.includes(family)
        ? hiddenFamilies.filter((value) => value !== family)
        : [...hiddenFamilies, family],
    });
  return (
    <div class="toolbar filters">
      <SegmentedControl<Operation>
        legend="Time to"
        options={[
          ['sign', 'Sign'],
          ['verify', 'Verify'],
        ]}
        value={filter.operation}
        onChange={(operation) => onChange({ operation })}
      />
      <SegmentedControl
        legend="Within"
        options={[[0, 'Any'], ...TIME_LIMITS_MS.map((ms) => [ms, formatDuration(ms)] as const)]}
        value={filter.maxTimeMs}
        onChange={(maxTimeMs) => onChange({ maxTimeMs })}
      />
      <SegmentedControl
        legend="Category"
        options={[[0, 'All'], ...CATEGORIES.map((value) => [value, String(value)] as const)]}
        value={filter.category}
        onChange={(category) => onChange({ category })}
      />
      <div class="chips" role="group" aria-label="Families">
        {families.map((family) => (
          <button
            aria-pressed={!hiddenFamilies.includes(family)}
            onClick={() => toggleFamily(family)}
          >
            <span class="shape" style={{ color: getFamilyColor(family) }} />
            {getFamilyName(family)}
          </button>
        ))}
      </div>
      <label class="option">
        <input
          type="checkbox"
          checked={filter.showsDiscouraged}
          onChange={(event) => onChange({ showsDiscouraged: event.currentTarget.checked })}
        />
        Show the {rows.filter(isDiscouraged).length} sets that the docs advise against
      </label>
    </div>
  );
}
