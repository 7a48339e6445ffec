import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { generateRspText, getExpectedDigest, computeSha256Hex } from '../../scripts/kat/targets.ts';
import { loadBuiltPackage } from '../../scripts/lib/built.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { MATRIX, parseMatrixResults, runNpmScript } from '../support/commands.ts';
import { createScratchDirectory } from '../support/scratch.ts';

const ID = 'mirith-hypercube-Ia-fast';
const directory = createScratchDirectory();

beforeAll(() => loadBuiltPackage());

describe('kat', () => {
  test.each(['wasm-scalar', 'ref'])('prints only the .rsp file of %s', (target) => {
    const { status, stdout } = runNpmScript('kat', [
      '--target',
      target,
      '--algorithm',
      ID,
      '--count',
      '1',
    ]);
    expect([status, computeSha256Hex(stdout)]).toEqual([0, getExpectedDigest(ID, 1)]);
  });

  test('prints 100 records by default', () => {
    const { stdout } = runNpmScript('kat', ['--target', 'wasm-simd', '--algorithm', ID], {
      maxBuffer: 1e7,
    });
    expect(computeSha256Hex(stdout)).toBe(getExpectedDigest(ID, 100));
  });

  test.each([
    [['--target', 'z80', '--algorithm', ID], /Unknown target "z80"/],
    [['--target', 'ref', '--algorithm', 'mirith-hypercube-Ia-fats'], new RegExp(ID)],
    [['--target', 'ref', '--algorithm', ID, '--count', '0'], /from 1 to 100/],
    [[], /usage/],
  ])('rejects %j', (args, message) => {
    expect(runNpmScript('kat', args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
});

describe('kat:matrix', () => {
  test('reports a target with missing tools as not run, and exits with 1', () => {
    const result = runNpmScript('kat:matrix', MATRIX, {
      env: { ...process.env, HEADSIGN_CACHE: directory },
    });
    expect([result.status, ...parseMatrixResults(result)]).toEqual([1, 'ok', 'not run']);
    expect(result.stderr).toContain('npm run setup -- xkcp');
  });
});

describe('kat:check', () => {
  const checkFile = (text) => {
    writeFileSync(`${directory}/theirs.rsp`, text);
    return runNpmScript('kat:check', [`${directory}/theirs.rsp`]);
  };

  test('exits with 0, 1 or 2', async () => {
    const text = await generateRspText('ref', ID, 2);
    expect(checkFile(text)).toMatchObject({ status: 0, stdout: `${ID}: all 2 records match\n` });
    expect(checkFile(text.replace(/.\n\n$/, (end) => (end[0] === '0' ? '1' : '0')))).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('record 1 differs in sm'),
    });
    expect(checkFile(text.slice(0, -100))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('truncated'),
    });
    expect(runNpmScript('kat:check', [`${directory}/absent.rsp`])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('absent.rsp'),
    });
  });
});

describe('setup', () => {
  test('is idempotent', () => {
    expect(runNpmScript('setup', [])).toMatchObject({
      status: 0,
      stderr: 'The toolchain is complete.\n',
    });
  });

  test('reports each tool that it installs or cannot install', () => {
    const { status, stderr } = spawnSync(
      process.execPath,
      ['scripts/setup.ts', 'emscripten', 'm4'],
      {
        cwd: resolveFromRoot(),
        encoding: 'utf8',
        env: { PATH: directory, HEADSIGN_CACHE: `${directory}/cache` },
      },
    );
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /Installing Emscripten.*Cannot install Emscripten.*micromamba.*Cannot install.*qemu-system-arm/s,
    );
  });

  test.each([
    ['gcc', 'gcc (Debian 12.2.0-14) 12.2.0', 'found 12.2.0 on PATH, required 16 or later'],
    ['gcc', 'gcc (GCC) 9.5.0', 'found 9.5.0 on PATH, required 16 or later'],
    ['cmake', 'cmake version 4.3.9', 'found 4.3.9 on PATH, required 4.4 or later'],
    ['gcc', 'gcc (GCC) 16.1.0', 'The toolchain is complete'],
    ['cmake', 'cmake version 4.10.0', 'The toolchain is complete'],
  ])('checks the version of %s: %s', (command, banner, expected) => {
    const PATH = mkdtempSync(`${directory}/bin-`);
    writeFileSync(`${PATH}/${command}`, `#!/bin/sh\necho '${banner}'`, { mode: 0o755 });
    const { status, stderr } = spawnSync(process.execPath, ['scripts/setup.ts', command], {
      cwd: resolveFromRoot(),
      encoding: 'utf8',
      env: { PATH, HEADSIGN_CACHE: `${directory}/cache` },
    });
    expect(stderr).toContain(expected);
    expect(status).toBe(expected.startsWith('found') ? 1 : 0);
  });
});
