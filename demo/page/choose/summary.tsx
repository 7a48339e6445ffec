import { isHybrid, type AlgorithmRow } from '../catalog.ts';
import { formatNumber, formatDuration } from '../ui/format.ts';
import type { Times } from './benchmark-data.ts';

/** Displays the id, sizes and `times` of the selected algorithm. */
export function AlgorithmSummary({ row, times }: { row: AlgorithmRow; times: Times | undefined }) {
  const labelSuffix = isHybrid(row.id) ? ' (no Ed25519)' : '';
  const fields = {
    Signature: `${formatNumber(row.maxSignatureBytes)} B`,
    'Public key': `${formatNumber(row.publicKeyBytes)} B`,
    [`Sign${labelSuffix}`]: times ? formatDuration(times.sign) : 'not timed',
    [`Verify${labelSuffix}`]: times ? formatDuration(times.verify) : 'not timed',
  };
  return (
    <dl class="summary">
      <div class="summary-id">
        <dt>Chosen · claims NIST category {row.category}</dt>
        <dd>
          {row.id.split(/(?=\+)/).map((component) => (
            <span>{component}</span>
          ))}
        </dd>
      </div>
      {Object.entries(fields).map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
