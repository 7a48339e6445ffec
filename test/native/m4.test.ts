// Instruction counts under emulation are deterministic, so these tests do not depend on timing.
import { beforeAll, expect, test } from 'vitest';
import { fitsInM4Memory } from '../../scripts/families/selection.ts';
import { measureM4 } from '../../scripts/lib/m4.ts';
import { nativeTargets, runTool } from '../../scripts/lib/native.ts';
import { variantSets } from '../support/targets.ts';

const getMemoryBytes = ({ stackBytes, workspaceBytes }) => stackBytes + workspaceBytes;

let mirith;
beforeAll(async () => {
  mirith = await measureM4('mirith-hypercube-Ia-fast');
});

test('hypercube Ia-fast stays within its instruction and memory limits', () => {
  const { sign, verify } = mirith;
  // Lower bound: signing runs 2,395 Keccak permutations of 9,950 instructions each.
  expect(sign.instructions).toBeGreaterThan(23e6);
  expect(sign.instructions).toBeLessThanOrEqual(36e6);
  expect(getMemoryBytes(sign)).toBeLessThanOrEqual(40_000);
  expect(getMemoryBytes(verify)).toBeLessThanOrEqual(16_000);
});

test.each(variantSets.filter(fitsInM4Memory))(
  'the stack wipe covers every frame of $id',
  async ({ id }) => {
    // MiRitH's key generation uses little stack, so the stack wipe determines its high-water mark.
    const wipedBytes = mirith.keygen.stackBytes;
    const { keygen, sign } = await measureM4(id);
    expect(Math.max(keygen.stackBytes, sign.stackBytes)).toBeLessThanOrEqual(wipedBytes + 64);
  },
);

test('an allocation beyond 256 KB of RAM fails', async () => {
  const withoutLowMemory = { ...nativeTargets.m4, flags: [] };
  await expect(runTool(withoutLowMemory, 'headsign-kat', ['mirith-Ia-short', '1'])).rejects.toThrow(
    'out of memory',
  );
});
