import { formatNumber } from '../ui/format.ts';
import type { OpenedNode, Repetition, Span } from './layout.ts';

const formatPartyRange = ({ firstLeaf, leafCount }: OpenedNode) =>
  leafCount === 1 ? `party ${firstLeaf}` : `parties ${firstLeaf}–${firstLeaf + leafCount - 1}`;

function Opening(props: { state: string; mark: string | number; label: string; span: Span }) {
  return (
    <li class={props.state}>
      <span class="mark" aria-hidden="true">
        {props.mark}
      </span>
      <span>
        {props.label} <small>at byte {formatNumber(props.span.start)}</small>
      </span>
      <code>{props.span.bytes.toHex()}</code>
    </li>
  );
}

/** Lists the commitment and the seeds that `repetition` reveals, with their byte offsets. */
export function Openings({ repetition }: { repetition: Repetition }) {
  const { opened, hiddenLeaf, commitment } = repetition;
  return (
    <ol class="openings" aria-label="The bytes that this repetition opens">
      <Opening
        state="hidden"
        mark="?"
        label={`Commitment to party ${hiddenLeaf}`}
        span={commitment}
      />
      {opened.map((node) => (
        <Opening
          state="opened"
          mark={node.level}
          label={`Seed of ${formatPartyRange(node)}`}
          span={node}
        />
      ))}
    </ol>
  );
}
