import { describe, expect, test, vi } from 'vitest';
import {
  hasAvx512,
  nativeTargets,
  createQemuUserLauncher,
  runTool,
} from '../../scripts/lib/native.ts';
import { buildKernelModule } from '../../scripts/lib/wasm.ts';
import { nativeNames } from '../support/targets.ts';

test.each(nativeNames)('the %s kernels equal ref and XKCP', async (name) => {
  const output = await runTool(nativeTargets[name], 'test-kernels');
  expect(output).toMatch(new RegExp(`^${name}: \\d{4,} comparisons agree`));
});

test.each(['simd', 'scalar'])('the wasm-%s kernels equal ref and XKCP', async (build) => {
  const { exports } = (await WebAssembly.instantiate(await buildKernelModule(build))).instance;
  const result = exports.test_kernels();
  const failure = result < 0 && Buffer.from(exports.memory.buffer, -result, 40).toString();
  expect(failure).toBe(false);
  expect(result).toBeGreaterThan(1000);
});

describe('on a processor with AVX2 and no extension', () => {
  const launch = createQemuUserLauncher('x86_64', 'Haswell,-aes');

  test('the kernels equal ref and XKCP', async () => {
    const target = { ...nativeTargets.avx2, flags: [], launch };
    expect(await runTool(target, 'test-kernels')).toMatch(/^avx2: \d{4,} comparisons agree/);
  });

  test('hasAvx512 returns false and prints a warning', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    expect(await hasAvx512(launch)).toBe(false);
    expect(warn).toHaveBeenCalledWith(
      'avx512: not run. This CPU does not support the avx512 kernels',
    );
  });
});
