// No partial file or mismatched key pair remains after a signal, a full disk or a concurrent run.
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, runProgram, spawnProgram } from '../package/installed.ts';
import { BIN, readAllFiles, INITIAL_FILES, createErrorResult, createWorkspace } from './support.ts';

const KEYGEN = 'keygen --no-encrypt';
const THROW_EIO = "throw Object.assign(Error(), { code: 'EIO', errno: -5 })";

/**
 * Runs the CLI with the JavaScript source `fault` inserted before each call of `fs[name]`. `fault`
 * has `original`, `args` and `count` in scope.
 */
function runWithFault(workspace, name, fault, line) {
  const hook = `
    const original = fs.${name};
    let count = 0;
    fs.${name} = (...args) => { count++; ${fault}; return original(...args); };`;
  return workspace.runWithHook(hook, line);
}

function expectMatchingPair({ readText }, name) {
  expect(JSON.parse(readText(`${name}.key`)).pub).toBe(JSON.parse(readText(`${name}.pub`)).pub);
}

test.each(['SIGKILL', 'SIGINT'])(
  '%s while sign reads its input keeps the old signature',
  async (signal) => {
    const { directory, runShell, readText, listFiles } = createWorkspace();
    const before = readText('file.sig');
    await runShell('rm file && mkfifo file');
    const { child, ended } = spawnProgram(directory, BIN, ['sign', '--key', 'a.key', 'file']);
    const pipe = await open(join(directory, 'file'), 'w');
    // The write exceeds the pipe's capacity, so it resolves only after the command has started to
    // read.
    await pipe.writeFile(new Uint8Array(4 << 20));
    child.kill(signal);
    expect((await ended).status).toBe(signal);
    await pipe.close();
    expect(readText('file.sig')).toBe(before);
    expect(listFiles()).toEqual(INITIAL_FILES);
  },
);

test.each([
  ['SIGINT', 'file'],
  ['SIGTERM', 'file'],
  ['SIGHUP', 'file'],
  ['SIGTERM', 'file file'],
])(
  '%s during the first write of "sign %s" terminates it after that write',
  async (signal, operands) => {
    const workspace = createWorkspace();
    const before = workspace.readText('file.sig');
    const kill = `if (count === 1) process.kill(process.pid, '${signal}')`;
    const { status } = await runWithFault(
      workspace,
      'fsyncSync',
      kill,
      `sign -k a.key ${operands}`,
    );
    expect(status).toBe(signal);
    expect(workspace.listFiles()).toEqual(INITIAL_FILES);
    expect(workspace.readText('file.sig')).not.toBe(before);
    expect((await workspace.runCli('verify -k a.pub file')).status).toBe(0);
  },
);

test('SIGINT between the renames of keygen terminates it with a complete new pair', async () => {
  const workspace = createWorkspace();
  const before = workspace.readText('a.key');
  const kill = "if (count === 2) process.kill(process.pid, 'SIGINT')";
  const { status } = await runWithFault(workspace, 'renameSync', kill, `${KEYGEN} --force --out a`);
  expect([status, workspace.listFiles()]).toEqual(['SIGINT', INITIAL_FILES]);
  expect(workspace.readText('a.key')).not.toBe(before);
  expectMatchingPair(workspace, 'a');
});

test.each(['count === 1', 'count === 2', 'count >= 2'])(
  'keygen --force keeps the old pair if a rename fails when %s',
  async (condition) => {
    const workspace = createWorkspace();
    const before = readAllFiles(workspace);
    const fault = `if (${condition}) ${THROW_EIO}`;
    for (const name of ['a', 'absent']) {
      expect(
        await runWithFault(workspace, 'renameSync', fault, `${KEYGEN} --force --out ${name}`),
      ).toEqual(createErrorResult(/i\/o error/));
      expect(readAllFiles(workspace)).toEqual(before);
    }
  },
);

test('keygen --force rejects a second keygen that starts between its renames', async () => {
  const workspace = createWorkspace();
  const startSecond = `if (count === 2) {
    const { status, stderr } = require('node:child_process').spawnSync(process.argv[1], process.argv.slice(2));
    console.error(status, String(stderr));
  }`;
  const result = await runWithFault(
    workspace,
    'renameSync',
    startSecond,
    `${KEYGEN} --force --out a`,
  );
  expectMatchingPair(workspace, 'a');
  expect(result.stderr).toMatch(/^2 .*a\.key: locked by another process.*a\.key\.lock$/m);
  expect([result.status, workspace.listFiles()]).toEqual([0, INITIAL_FILES]);
});

test('SIGKILL between the renames of keygen --force keeps the old secret key', async () => {
  const workspace = createWorkspace();
  const before = workspace.readText('a.key');
  const kill = "if (count === 2) process.kill(process.pid, 'SIGKILL')";
  await runWithFault(workspace, 'renameSync', kill, `${KEYGEN} --force --out a`);
  expect(workspace.readText('a.key')).toBe(before);
});

test.each([
  [1, 'sign --key a.key file'],
  [0, `${KEYGEN} --force --out a`],
  [0, `${KEYGEN} --out b`],
])('with a file size limit of %i blocks, "%s" changes nothing', async (blocks, line) => {
  const workspace = createWorkspace();
  const before = readAllFiles(workspace);
  expect(await workspace.runShell(`ulimit -f ${blocks}; "$0" ${line}`)).toEqual(
    createErrorResult(/file too large/),
  );
  expect(readAllFiles(workspace)).toEqual(before);
});

test('keygen keeps the old pair if the disk fills after the first file', async () => {
  const workspace = createWorkspace();
  const before = readAllFiles(workspace);
  const fillDisk = "if (count === 2) original('/dev/full', 'x')";
  expect(
    await runWithFault(workspace, 'writeFileSync', fillDisk, `${KEYGEN} --force --out a`),
  ).toEqual(createErrorResult(/a\.pub: no space left on device/));
  expect(readAllFiles(workspace)).toEqual(before);
});

test('keygen does not replace a file that appears after its check', async () => {
  const workspace = createWorkspace();
  const race = "if (count === 2) fs.writeFileSync('b.key', 'concurrent')";
  expect(await runWithFault(workspace, 'linkSync', race, `${KEYGEN} --out b`)).toEqual(
    createErrorResult(/exists/),
  );
  expect(workspace.readText('b.key')).toBe('concurrent');
  expect(workspace.listFiles()).toEqual([...INITIAL_FILES, 'b.key'].sort());
});

test('keygen works on a file system without hard links', async () => {
  const workspace = createWorkspace();
  const { status } = await runWithFault(
    workspace,
    'linkSync',
    "throw Error('EPERM')",
    `${KEYGEN} --out b`,
  );
  expect(status).toBe(0);
  expect(workspace.listFiles()).toEqual([...INITIAL_FILES, 'b.key', 'b.pub'].sort());
});

function runWithPermissions({ directory }, flags, line) {
  const args = ['--permission', `--allow-fs-read=${project}`, ...flags, BIN, ...line.split(' ')];
  return runProgram(directory, process.execPath, args);
}

test('keygen, sign and verify work under node --permission with write access', async () => {
  const workspace = createWorkspace();
  const flags = [`--allow-fs-write=${workspace.directory}`];
  for (const line of [
    `${KEYGEN} --out b`,
    `${KEYGEN} --force --out b`,
    'sign --force -k b.key file',
    'sign -k b.key file',
    'verify -k b.pub file',
  ]) {
    expect(await runWithPermissions(workspace, flags, line), line).toMatchObject({
      status: 0,
      stderr: '',
    });
  }
  expect(workspace.listFiles()).toEqual([...INITIAL_FILES, 'b.key', 'b.pub'].sort());
});

test.each([
  ['sign -k a.key file', /file\.sig: access denied by node --permission; grant --allow-fs-write/],
  ['keygen --out b', /node --permission denies access to \/dev\/tty.*--no-encrypt/],
])('under node --permission without write access, "%s" names the cause', async (line, message) => {
  expect(await runWithPermissions(createWorkspace(), [], line)).toEqual(createErrorResult(message));
});
