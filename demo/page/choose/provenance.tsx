import { getFamilyName } from '../catalog.ts';
import { formatList, formatCount } from '../ui/format.ts';
import type { BenchmarkData, TimesById } from './benchmark-data.ts';

/** Describes the source of the displayed times. `deviceTimes` is set after a local measurement. */
export function Provenance({
  benchmark,
  deviceTimes,
}: {
  benchmark: BenchmarkData;
  deviceTimes: TimesById | undefined;
}) {
  const { machine, browser, node, references, grindingFamilies } = benchmark;
  const libraries = new Set(
    references.flatMap((reference) => reference.libraries.map(({ name }) => name)),
  );
  const measuredCount = Object.keys(deviceTimes ?? {}).length;
  const method = `Each is the minimum time after warm-up for a 32-byte message and a loaded key. Signing in ${formatList(grindingFamilies.map(getFamilyName))} uses grinding, so its time is a mean over messages.`;
  return (
    <p class="hint">
      {!deviceTimes && `Measured on ${machine}, in ${browser}. ${method}`}
      {deviceTimes && measuredCount === 0 && (
        <strong>Nothing has been measured on this device yet.</strong>
      )}
      {measuredCount > 0 &&
        `Measured on this device: ${formatCount(measuredCount, 'algorithm')}. ${method}`}{' '}
      The standards were measured on {deviceTimes ? machine : 'the same machine'}, in {node}, with{' '}
      {formatList([...libraries])}.
    </p>
  );
}
