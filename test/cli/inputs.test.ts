// No input is misread as empty, and no file name is parsed as an option.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BIN, DATA, INITIAL_FILES, createErrorResult, createWorkspace } from './support.ts';

test.each([
  'cat a.key | "$0" sign --key /dev/stdin --out x.sig -',
  'cat a.key | "$0" sign --key - --out x.sig /proc/self/fd/0',
  '"$0" sign --key - --out x.sig - < a.key',
  'cat a.pub | "$0" verify --key /dev/stdin --signature file.sig -',
  'cat file.sig | "$0" verify --key a.pub --signature /dev/stdin -',
  'cat file.sig | "$0" verify --key - --signature - file',
])('standard input is not read twice: %s', async (line) => {
  const { runShell, listFiles } = createWorkspace();
  expect(await runShell(line)).toEqual(createErrorResult(/standard input is specified twice/));
  expect(listFiles()).toEqual(INITIAL_FILES);
});

test('no other pipe is read twice', async () => {
  const line = 'cat a.key | "$0" sign --key /dev/fd/3 --out x.sig /dev/fd/3 3<&0 < /dev/null';
  expect(await createWorkspace().runShell(line)).toEqual(
    createErrorResult(/\/dev\/fd\/3 is specified twice/),
  );
});

test.each([
  'sign --key a.key --out x.sig -',
  'sign --key - file',
  'verify --key a.pub --signature file.sig -',
  'verify --key a.pub --signature - file',
])('a directory on standard input is rejected: %s', async (line) => {
  const { runShell, listFiles } = createWorkspace();
  expect(await runShell(`"$0" ${line} < .`)).toEqual(
    createErrorResult(/-: is a directory; expected a file/),
  );
  expect(listFiles()).toEqual(INITIAL_FILES);
});

test('a closed standard input is rejected, and an empty one is signed', async () => {
  const { runShell } = createWorkspace();
  const sign = '"$0" sign -k a.key -o x.sig -';
  expect(await runShell(`${sign} <&-`)).toEqual(createErrorResult(/standard input is closed/));
  expect((await runShell(`${sign} < /dev/null`)).status).toBe(0);
});

test('a SOCK_SEQPACKET socket, which process.stdin does not support, is read', async () => {
  const { runShell, writeFiles } = createWorkspace();
  writeFiles({
    'send.py': `import socket, subprocess, sys
parent_end, child_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
parent_end.send(open('file', 'rb').read())
parent_end.close()
sys.exit(subprocess.call(sys.argv[1:], stdin=child_end))`,
  });
  const { stdout } = await runShell('python3 send.py "$0" verify -k a.pub -s file.sig -');
  expect(stdout).toBe('-: valid\n');
});

test.each(['-', '/dev/stdin'])('--key %s reads a key from spawnSync', (path) => {
  const { directory: cwd, readText } = createWorkspace();
  const runCli = (command, key) =>
    spawnSync(BIN, [command, '--key', path, 'file'], {
      cwd,
      input: readText(key),
      encoding: 'utf8',
    });
  expect(runCli('sign', 'a.key')).toMatchObject({ status: 0, stdout: 'file.sig: written\n' });
  expect(runCli('verify', 'a.pub')).toMatchObject({ status: 0, stdout: 'file: valid\n' });
});

test.each(['-h', '--help', '--', '-sfile.sig', '--key=a.pub'])(
  'a file named %s is not parsed as an option',
  async (name) => {
    const { runShell, readText, writeFiles } = createWorkspace();
    writeFiles({ [`d/${name}`]: 'altered', 'd/file': DATA, 'd/file.sig': readText('file.sig') });
    for (const command of ['verify -k ../a.pub', 'sign -k ../a.key']) {
      expect(await runShell(`cd d; LC_ALL=C; "$0" ${command} *`)).toEqual(
        createErrorResult(`${name} is both an option and a file`),
      );
    }
    writeFiles({ [`d/${name}.sig`]: readText('file.sig') });
    const { status, stdout } = await runShell('cd d; "$0" verify -k ../a.pub -- *');
    expect([status, stdout]).toEqual([1, expect.stringContaining(`${name}: WRONG`)]);
  },
);

test('a directory can be signed twice and verified with *', async () => {
  const { runShell, writeFiles } = createWorkspace();
  writeFiles({ 'd/x': 'one', 'd/y': 'two' });
  const notes = ['x', 'y']
    .map((name) => `headsign: d/${name}.sig: skipped, because it is the signature of d/${name}\n`)
    .join('');
  expect(
    await runShell(`set -e; for i in 1 2; do "$0" sign -k a.key d/* > /dev/null; done
      "$0" verify -k a.pub d/*; echo d/*`),
  ).toEqual({
    status: 0,
    stdout: 'd/x: valid\nd/y: valid\nd/x d/x.sig d/y d/y.sig\n',
    stderr: notes + notes,
  });
});

test('a file is not skipped because a signature is a symbolic link to it', async () => {
  const { runShell } = createWorkspace();
  const { status, stderr } = await runShell(
    'mv file.sig other; ln -s other file.sig; "$0" verify -k a.pub file other',
  );
  expect([status, stderr]).toEqual([2, 'headsign: other.sig: no such file or directory\n']);
});

test.each([
  ['verify -k a.pub file.sig', /file\.sig\.sig: no such .*pass the signed file/],
  ['verify -k a.pub gone.sig', /gone\.sig: no such file or directory\n$/],
  ['sign --key "$UNSET" file', /--key requires a value; received an empty string/],
  ['sign --key a.key "$UNSET"', /operand 1 is an empty string/],
  ['sign --key a.key --out -x.sig file', /starts with - as --out=-/],
  ['--key a.key sign file', /the command must precede its options/],
  ['keygen --out -', /--out must be a file name .*received -/],
])('"%s" reports its cause', async (line, message) => {
  expect(await createWorkspace().runShell(`"$0" ${line}`)).toEqual(createErrorResult(message));
});

test('a file that is large enough to be prefetched has the same digest as through a pipe', async () => {
  const { directory, runShell } = createWorkspace();
  writeFileSync(`${directory}/large`, randomBytes(5.5 * 2 ** 20));
  const line = '"$0" sign --key a.key large && cat large | "$0" verify --key a.pub -s large.sig -';
  expect(await runShell(line)).toMatchObject({
    status: 0,
    stdout: 'large.sig: written\n-: valid\n',
  });
});

test('verify does not skip a.sig.sig, which it did not use as a signature', async () => {
  const { runShell, writeFiles } = createWorkspace();
  writeFiles({ 'file.sig.sig': 'arbitrary' });
  expect(await runShell('"$0" verify -k a.pub file*')).toEqual({
    status: 2,
    stdout: 'file: valid\n',
    stderr: expect.stringMatching(
      /^headsign: file\.sig: skipped.*\n.* file\.sig\.sig\.sig: no such/,
    ),
  });
});

test('sign does not skip a.sig.sig either, so the same glob then verifies', async () => {
  const { runShell, writeFiles } = createWorkspace();
  writeFiles({ 'file.sig.sig': 'arbitrary' });
  const line = '"$0" sign -k a.key file* > /dev/null && "$0" verify -k a.pub file*';
  expect(await runShell(line)).toMatchObject({
    status: 0,
    stdout: 'file: valid\nfile.sig.sig: valid\n',
  });
});

test('verify does not skip a path that only lexically equals a signature path', async () => {
  const { runShell, writeFiles } = createWorkspace();
  writeFiles({ 'other/file.sig': 'arbitrary', 'other/child/empty': '' });
  const line = 'ln -s other/child link; "$0" verify -k a.pub file link/../file.sig';
  expect(await runShell(line)).toMatchObject({ status: 2, stdout: 'file: valid\n' });
});

test('verify allocates buffers in proportion to a small file', async () => {
  const hook = `let byteCount = 0;
    globalThis.Uint8Array = new Proxy(Uint8Array, {
      construct(target, args) {
        if (typeof args[0] === 'number') byteCount += args[0];
        return new target(...args);
      },
    });
    process.on('exit', () => console.error(byteCount));`;
  const measureAllocations = async (fileCount) => {
    const line = `verify -k a.pub${' file'.repeat(fileCount)}`;
    const { status, stderr } = await createWorkspace().runWithHook(hook, line);
    expect(status).toBe(0);
    return Number(stderr);
  };
  const bytesPerFile = ((await measureAllocations(11)) - (await measureAllocations(1))) / 10;
  expect(bytesPerFile).toBeGreaterThan(0);
  expect(bytesPerFile).toBeLessThan(64 << 10);
});

test('a key file that is longer than its reported size is read to its end', async () => {
  const hook = `const { fstatSync } = fs;
    fs.fstatSync = (...args) => Object.assign(fstatSync(...args), { size: 7n });`;
  expect(await createWorkspace().runWithHook(hook, 'verify -k a.pub file')).toMatchObject({
    status: 0,
    stdout: 'file: valid\n',
  });
});
