import { formatNumber } from '../ui/format.ts';
import type { Repetition } from './layout.ts';

const WIDTH = 400;
const MARGIN = 14;
/** The number of bottom levels drawn in full. At higher levels, revealed subtrees are collapsed. */
const EXPANDED_LEVEL_COUNT = 4;
const EXPANDED_LEVEL_HEIGHT = 46;
const COLLAPSED_LEVEL_HEIGHT = 23;
const COLLAPSED_NODE_OFFSET = 56;

interface TreeNode {
  readonly level: number;
  readonly state: 'withheld' | 'opened' | 'derived' | 'hidden';
  readonly x: number;
  readonly y: number;
  readonly parent: TreeNode | undefined;
  /** The number of leaves under a node whose subtree is not drawn. */
  readonly collapsedLeafCount?: number;
}

function layOutTree({ hiddenLeaf }: Repetition, depth: number): TreeNode[] {
  const collapsedLevelCount = depth - EXPANDED_LEVEL_COUNT;
  const nodes: TreeNode[] = [];
  const addSubtree = (level: number, index: number, x: number, parent?: TreeNode) => {
    const isOnHiddenPath = index === hiddenLeaf >> (depth - level);
    const offPathState = parent?.state === 'withheld' ? 'opened' : 'derived';
    const state = isOnHiddenPath ? (level === depth ? 'hidden' : 'withheld') : offPathState;
    const y =
      MARGIN +
      Math.min(level, collapsedLevelCount) * COLLAPSED_LEVEL_HEIGHT +
      Math.max(level - collapsedLevelCount, 0) * EXPANDED_LEVEL_HEIGHT;
    if (level <= collapsedLevelCount && !isOnHiddenPath) {
      const collapsedX = x + (index % 2 ? COLLAPSED_NODE_OFFSET : -COLLAPSED_NODE_OFFSET);
      nodes.push({
        level,
        state,
        x: collapsedX,
        y,
        parent,
        collapsedLeafCount: 2 ** (depth - level),
      });
      return;
    }
    const node: TreeNode = { level, state, x, y, parent };
    nodes.push(node);
    if (level === depth) return;
    const childOffset =
      level < collapsedLevelCount ? 0 : WIDTH / 2 ** (level - collapsedLevelCount + 2);
    addSubtree(level + 1, 2 * index, x - childOffset, node);
    addSubtree(level + 1, 2 * index + 1, x + childOffset, node);
  };
  addSubtree(0, 0, WIDTH / 2);
  return nodes;
}

function Edge({ node: { x, y, state, parent } }: { node: TreeNode }) {
  if (!parent) return null;
  const middle = (parent.y + y) / 2;
  const curve = `M${parent.x} ${parent.y}C${parent.x} ${middle} ${x} ${middle} ${x} ${y}`;
  return <path class={`edge ${state}`} d={curve} />;
}

function Node({ node: { x, y, state, level, collapsedLeafCount } }: { node: TreeNode }) {
  const side = x < WIDTH / 2 ? -1 : 1;
  return (
    <g class={`node ${state}`} transform={`translate(${x} ${y})`}>
      <circle r={state === 'opened' || state === 'hidden' ? 10 : 5} />
      {state === 'opened' && <text>{level}</text>}
      {state === 'hidden' && <text>?</text>}
      {collapsedLeafCount && (
        <text class="leaf-count" x={16 * side} text-anchor={side < 0 ? 'end' : 'start'}>
          {formatNumber(collapsedLeafCount)} parties
        </text>
      )}
    </g>
  );
}

export function SeedTree({ repetition, depth }: { repetition: Repetition; depth: number }) {
  const nodes = layOutTree(repetition, depth);
  const bottom = Math.max(...nodes.map(({ y }) => y));
  return (
    <svg
      class="seed-tree"
      viewBox={`0 0 ${WIDTH} ${bottom + MARGIN}`}
      role="img"
      aria-label={`A seed tree of ${formatNumber(2 ** depth)} parties. ${depth} seeds open all but party ${repetition.hiddenLeaf}.`}
    >
      {nodes.map((node) => (
        <Edge node={node} />
      ))}
      {nodes.map((node) => (
        <Node node={node} />
      ))}
    </svg>
  );
}
