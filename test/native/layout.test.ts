// Checks structural rules of native/ that a build does not enforce.
import { cpSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { buildPreset } from '../../scripts/lib/native.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { mapItemsConcurrently, getErrorMessage, runCommand } from '../../scripts/lib/process.ts';
import { findIncludeViolations, readSources } from '../support/c-includes.ts';
import { createScratchDirectory } from '../support/scratch.ts';

const cwd = resolveFromRoot('native');
const directory = createScratchDirectory();

const BACK_ENDS = [
  '--target=x86_64-linux-gnu -mavx2 -mpclmul -maes -Iavx2 -Iavx2/aes',
  '--target=aarch64-linux-gnu -march=armv8-a+crypto -Ineon -Ineon/crypto',
  '--target=wasm32 -msimd128 -Iwasm_simd',
];

describe('the include order', () => {
  const sources = readSources(cwd);
  const checkInjectedInclude = (path, operand) =>
    findIncludeViolations(new Map(sources).set(path, `#include ${operand}\n`), [path]);

  test('every C file follows it', () => {
    expect([...sources.keys()]).toContain('core/ggm.c');
    expect(findIncludeViolations(sources)).toEqual([]);
  });

  test.each([
    ['kernels/aes/injected.h', '"core/bytes.h"'],
    ['kernels/aes/injected.h', '<vector.h>'],
    ['vole/injected.c', '"kernels/aes/aes.h"'],
    ['schemes/banquet/injected.c', '"schemes/rainier_banquet/field.h"'],
  ])('%s may include %s', (path, operand) => {
    expect(checkInjectedInclude(path, operand)).toEqual([]);
  });

  test.each([
    ['core/injected.c', '"kernels/aes/aes.h"', 'higher layer'],
    ['core/injected.c', '<kernels/aes/aes.h>', 'higher layer'],
    ['core/injected.c', '"../kernels/aes/aes.h"', 'higher layer'],
    ['core/injected.c', '<gf4_word.h>', 'higher layer'],
    ['avx2/injected.c', '"schemes/faest/params.h"', 'higher layer'],
    ['vole/injected.c', '"schemes/faest/params.h"', 'higher layer'],
    ['schemes/mqom/injected.c', '"api/metadata.h"', 'higher layer'],
    ['api/injected.c', '"wasm/exports.h"', 'higher layer'],
    ['schemes/mqom/injected.c', '"schemes/faest/params.h"', 'another family'],
    ['schemes/mqom/injected.c', '"schemes/rainier_banquet/field.h"', 'another family'],
    ['schemes/rainier_banquet/injected.c', '"schemes/rainier/params.h"', 'another family'],
    ['kernels/gf2/injected.h', '"kernels/keccak/sponge.h"', 'field kernel'],
    ['wasm_simd/gf2_injected.c', '"wasm_simd/bitslicing.h"', 'field kernel'],
    ['injected/injected.c', '<stdint.h>', 'no layer'],
  ])('%s may not include %s', (path, operand, reason) => {
    expect(checkInjectedInclude(path, operand)).toContainEqual(expect.stringContaining(reason));
  });
});

test('every shared header compiles as the first include, on at least one back end', async () => {
  const configuration = `${await buildPreset('ref', 'build.ninja')}/headsign-include`;
  const commonOptions = [
    '-std=c23',
    '-fsyntax-only',
    '-ffreestanding',
    '-I.',
    '-Iinclude',
    '-Iref',
    `-I${configuration}`,
  ];
  const headers = readdirSync(cwd, { recursive: true }).filter((name) =>
    /^(api|core|kernels)\/.*\.h$/.test(name),
  );
  expect(headers).toContain('kernels/gf4/bitsliced.h');
  const failures = await mapItemsConcurrently(headers, async (header) => {
    const errors = [];
    for (const options of BACK_ENDS) {
      try {
        await runCommand('clang-22', [...options.split(' '), ...commonOptions, '-xc', header], {
          cwd,
        });
        return [];
      } catch (error) {
        errors.push(getErrorMessage(error));
      }
    }
    return errors;
  });
  expect(failures.flat()).toEqual([]);
});

test('the library builds and runs without native/test and native/tools', async () => {
  cpSync(cwd, `${directory}/native`, {
    recursive: true,
    filter: (path) => !/\/native\/(test|tools)$/.test(path),
  });
  const output = await runCommand(
    'sh',
    [
      '-ec',
      `cmake -S native -B out -G Ninja -DHEADSIGN_TOOLS=OFF -DHEADSIGN_FAMILIES=mirith -DCMAKE_BUILD_TYPE=Debug
       cmake --build out
       cc -Inative/include native/example/sign.c out/libheadsign.a -o sign; ./sign`,
    ],
    { cwd: directory },
  );
  expect(output).toMatch(/verified \d+ bytes on the ref/);
});
