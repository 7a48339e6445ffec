// Tests native/example/firmware.c with a key and a signature from the installed command line.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { buildPreset, createQemuBoardLauncher } from '../../scripts/lib/native.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import {
  runProgram,
  createAppDirectory,
  installed,
  installPackage,
  writeFiles,
} from '../package/installed.ts';
import { flipBit, ID, createSampleBytes } from '../support/library.ts';

const resolveNative = (path) => resolveFromRoot('native', path);
const image = createSampleBytes(1_000_000);
let cwd;

beforeAll(async () => {
  await installPackage();
  cwd = createAppDirectory({
    'image.bin': image,
    'altered.bin': flipBit(image, 7_654_321),
    'short.bin': image.subarray(0, -1),
  });
  const runCli = (line) =>
    runCommand(process.execPath, [join(installed, 'dist/cli.js'), ...line.split(' ')], { cwd });
  await runCli(`keygen --algorithm ${ID} --no-encrypt --out release`);
  await runCli('sign --key release.key --raw --out image.sig image.bin');
  writeFiles(cwd, {
    'release_key.h': await runCli('pubkey --key release.pub --format c'),
    'altered.sig': flipBit(readFileSync(join(cwd, 'image.sig')), 999),
  });
});

async function compileFirmware(compiler, preset, options) {
  const common = [
    '-std=c11',
    '-O2',
    '-Wall',
    '-Wextra',
    '-Werror',
    '-I.',
    `-I${resolveNative('include')}`,
  ];
  const sources = ['firmware.c', 'firmware_main.c'].map((name) => resolveNative(`example/${name}`));
  const library = `${await buildPreset(preset, 'headsign')}/libheadsign.a`;
  await runCommand(compiler, [...common, ...sources, ...options, library, '-o', preset], { cwd });
  return join(cwd, preset);
}

async function expectVerificationResults(runCheck) {
  const validResult = await runCheck('image.bin', 'image.sig');
  expect(validResult).toMatchObject({ status: 0, stdout: expect.stringContaining('authentic') });
  for (const files of [
    ['altered.bin', 'image.sig'],
    ['short.bin', 'image.sig'],
    ['image.bin', 'altered.sig'],
  ]) {
    expect(await runCheck(...files)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/signature/),
    });
  }
  expect((await runCheck('missing.bin', 'image.sig')).status).toBe(2);
  return validResult.stdout;
}

test('on ref, firmware_check accepts only the signed image', async () => {
  const program = await compileFirmware('gcc', 'ref', []);
  await expectVerificationResults((...files) => runProgram(cwd, program, files));
});

test('on the Cortex-M4, firmware_check needs at most 20 KB of stack and workspace', async () => {
  const program = await compileFirmware('arm-none-eabi-gcc', 'm4', [
    ...[
      '-mcpu=cortex-m4',
      '-mthumb',
      '--specs=rdimon.specs',
      '-nostartfiles',
      `-I${resolveNative('')}`,
    ],
    ...['-Wl,--gc-sections,--wrap=firmware_check', `-T${resolveNative('tools/m4/board.ld')}`],
    ...[resolveNative('tools/m4/board.c'), resolveNative('test/firmware_stack.c')],
  ]);
  const output = await expectVerificationResults((...files) =>
    runProgram(cwd, ...createQemuBoardLauncher()(program, files)),
  );
  const stack = Number(/stack = (\d+)/.exec(output)[1]);
  const symbols = await runCommand('arm-none-eabi-nm', ['--print-size', '--radix=d', program]);
  const workspace = Number(/ (\d+) b workspace\b/.exec(symbols)[1]);
  expect(Math.min(stack, workspace)).toBeGreaterThan(1000);
  expect(stack + workspace).toBeLessThanOrEqual(20_000);
});
