import { formatNumber } from '../ui/format.ts';
import type { Field, FieldKind, Layout } from './layout.ts';

const FIELD_DESCRIPTIONS: Record<FieldKind, [name: string, meaning: string]> = {
  salt: ['Salt', 'Randomises this signature’s hashes'],
  hashes: ['Two challenge hashes', 'Bind the message; the second selects the hidden parties'],
  commitment: ['Commitments', 'One to each hidden party'],
  seeds: ['Opened seeds', 'Expand to the seeds of all opened parties'],
  correction: ['Corrections', 'Correct the shares so that they sum to the secret'],
  broadcast: ['Broadcasts', 'The broadcast values of each hidden party'],
  padding: ['Padding', 'Four zero bits that fill the last byte'],
};

const WIDTH = 640;
const MAX_ROW_COUNT = 34;
const ROW_HEIGHT = 13;
const GAP = 1.5;

/**
 * Returns an SVG path with one rectangle for each row of `rowBytes` bytes that the signature field
 * spans.
 */
function buildFieldPath({ start, end }: Field, rowBytes: number): string {
  const scale = WIDTH / rowBytes;
  let path = '';
  for (let startOffset = start; startOffset < end;) {
    const row = Math.floor(startOffset / rowBytes);
    const endOffset = Math.min(end, (row + 1) * rowBytes);
    const width = Math.max((endOffset - startOffset) * scale - GAP, 0.5);
    const x = (startOffset - row * rowBytes) * scale;
    path += `M${x} ${row * ROW_HEIGHT}h${width}v${ROW_HEIGHT - GAP}h${-width}z`;
    startOffset = endOffset;
  }
  return path;
}

interface Props {
  layout: Layout;
  repetition: number;
  onSelect: (repetition: number) => void;
}

export function ByteMap({ layout: { fields, length }, repetition, onSelect }: Props) {
  const rowBytes = 16 * Math.ceil(length / MAX_ROW_COUNT / 16);
  const countBytes = (kind: string) =>
    fields.reduce((sum, field) => sum + (field.kind === kind ? field.end - field.start : 0), 0);
  const kinds = Object.entries(FIELD_DESCRIPTIONS).filter(([kind]) => countBytes(kind) > 0);
  // The cumulative total is rounded instead of each percentage, so the percentages sum to 100.
  const getCumulativePermille = (kindCount: number) =>
    Math.round(
      (1000 * kinds.slice(0, kindCount).reduce((sum, [kind]) => sum + countBytes(kind), 0)) /
        length,
    );
  return (
    <>
      <svg
        class="byte-map"
        viewBox={`0 0 ${WIDTH} ${Math.ceil(length / rowBytes) * ROW_HEIGHT}`}
        role="img"
        aria-label={`A map of ${formatNumber(length)} bytes. The table below gives each field’s share.`}
      >
        {fields.map((field) => (
          <path
            d={buildFieldPath(field, rowBytes)}
            class={field.kind}
            data-highlighted={(field.repetition ?? repetition) === repetition}
            onClick={() => onSelect(field.repetition ?? repetition)}
          >
            <title>{`${FIELD_DESCRIPTIONS[field.kind][0]}: ${field.end - field.start} bytes from ${field.start}`}</title>
          </path>
        ))}
      </svg>
      <p class="hint">
        {formatNumber(rowBytes)} bytes a row. The strong colours are the header and repetition{' '}
        {repetition + 1}.
      </p>
      <table class="fields">
        <thead>
          <tr>
            <th>Field</th>
            <th class="number">Bytes</th>
            <th class="number">Share</th>
          </tr>
        </thead>
        <tbody>
          {kinds.map(([kind, [name, meaning]], i) => (
            <tr>
              <th scope="row">
                <span class={`swatch ${kind}`} />
                {name} <small>{meaning}</small>
              </th>
              <td class="number">{formatNumber(countBytes(kind))}</td>
              <td class="number">
                {((getCumulativePermille(i + 1) - getCumulativePermille(i)) / 10).toFixed(1)}%
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
