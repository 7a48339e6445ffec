import { spawnSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { loadBuiltPackage } from '../../scripts/lib/built.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { MATRIX, parseMatrixResults, runNpmScript } from '../support/commands.ts';
import { createScratchDirectory } from '../support/scratch.ts';
import { injectFault } from '../support/variant-build.ts';

const directory = createScratchDirectory();

beforeAll(() => loadBuiltPackage());

test('kat:matrix exits with 1 when a fault is injected into a kernel', () => {
  const cwd = `${directory}/copy`;
  for (const name of ['native', 'scripts', 'src', 'wasm', 'test/vectors', 'package.json', 'dist']) {
    cpSync(resolveFromRoot(name), `${cwd}/${name}`, { recursive: true });
  }
  symlinkSync(resolveFromRoot('node_modules'), `${cwd}/node_modules`);
  const intact = runNpmScript('kat:matrix', MATRIX, { cwd });
  expect([intact.status, ...parseMatrixResults(intact)]).toEqual([0, 'ok', 'ok']);

  // The injected modulus is also irreducible, so signatures verify and only the digest differs.
  injectFault(`${cwd}/native`, {
    point: 'gf16_reduction',
    operands: ['product', 'overflow'],
    code: '*product ^= (*overflow << 1) ^ (*overflow << 3);',
  });
  const faulty = runNpmScript('kat:matrix', MATRIX, { cwd });
  expect([faulty.status, ...parseMatrixResults(faulty)]).toEqual([1, 'ok', 'DIFFERS']);
  expect(spawnSync(`${cwd}/build/avx2/test-kernels`).stderr.toString()).toMatch(
    /hs_gf16_multiply_add.* differs/,
  );
});
