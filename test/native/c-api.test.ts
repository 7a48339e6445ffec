import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { buildPreset, nativeTargets, runTool } from '../../scripts/lib/native.ts';
import { computeDigest, toHex, createSampleBytes } from '../support/library.ts';
import { defineSanitizerTests } from '../support/sanitized.ts';
import { hostTargets, variantSets } from '../support/targets.ts';

const ids = variantSets.map(({ id }) => id);

// Other tests share these two builds. The long tests cover ref with Clang and avx2 with GCC.
defineSanitizerTests({ ref: 'gcc', avx2: 'clang' });

test.each([...hostTargets, 'neon'])('%s leaves no secret on the stack', async (name) => {
  expect(await runTool(nativeTargets[name], 'test-wiping', ids)).toContain(
    `${ids.length} algorithms`,
  );
});

test('secret operations set DIT on AArch64, and restore it', async () => {
  expect(await runTool(nativeTargets['neon-sha3'], 'test-dit')).toBe('DIT is set and restored\n');
});

test('SHA-512 equals that of node:crypto under the sanitizers', async () => {
  const program = `${await buildPreset('ref-sanitize-gcc')}/test-sha512`;
  for (const length of [0, 1, 111, 112, 127, 128, 129, 50_000]) {
    const input = createSampleBytes(50_000).subarray(0, length);
    expect(execFileSync(program, { input }).toString().toLowerCase()).toBe(
      `sha512 = ${toHex(computeDigest('SHA-512', input))}\n`,
    );
  }
});
