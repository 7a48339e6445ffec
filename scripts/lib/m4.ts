import { nativeTargets, createQemuBoardLauncher, runTool } from './native.ts';

interface OperationCost {
  instructions: number;
  stackBytes: number;
  workspaceBytes: number;
}

/** Measures the algorithm `id` on the emulated Cortex-M4. The results are deterministic. */
export async function measureM4(
  id: string,
): Promise<Record<'keygen' | 'sign' | 'verify', OperationCost>> {
  const target = {
    ...nativeTargets.m4,
    launch: createQemuBoardLauncher('-icount', 'shift=0,sleep=off'),
  };
  return JSON.parse(await runTool(target, 'headsign-measure', [id])) as never;
}
