// Tests file replacement by `sign`, output to links and devices, and failed writes to stdout.
import { expect, test } from 'vitest';
import { readAllFiles, DATA, createErrorResult, createWorkspace } from './support.ts';

const IS_INPUT = /is the key or a signed file/;
const IS_KEY_FILE = /is a key file/;
const NEEDS_FORCE = /not a signature file that names the key .*; pass --force/;

test.each([
  ['cp a.key b.key', '--out b.key file', IS_KEY_FILE],
  [':', '--out a.pub file', IS_KEY_FILE],
  ['cp a.key b.key', '--force --out b.key file', IS_KEY_FILE],
  [':', '--force --out file file', IS_INPUT],
  [':', '--force --out a.key file', IS_INPUT],
  ['echo notes > x', '--out x file', NEEDS_FORCE],
  ['echo -----BEGIN PGP SIGNATURE----- > file.sig', 'file', NEEDS_FORCE],
  ['ln -sf a.pub file.sig', 'file', IS_KEY_FILE],
  [':', '--out file - < file', IS_INPUT],
  [':', '--out file.sig - < file.sig', IS_INPUT],
  [': > empty; ln empty same', '--out same empty', IS_INPUT],
  [':', '--out - file >> file', IS_INPUT],
  [':', '--out - file >> a.key', IS_INPUT],
  [':', '--out . file', /a directory/],
  [':', '--out new/ file', /a directory/],
])('after "%s", "sign %s" changes nothing', async (setup, line, message) => {
  const workspace = createWorkspace();
  await workspace.runShell(setup);
  const files = readAllFiles(workspace);
  expect(await workspace.runShell(`"$0" sign --key a.key ${line}`)).toEqual(
    createErrorResult(message),
  );
  expect(readAllFiles(workspace)).toEqual(files);
});

test.each([
  [
    'a signature of another key',
    { kid: 'x'.repeat(43) },
    /with the key id x{43}; expected .*--force/,
  ],
  ['a signature without a kid', { kid: undefined }, NEEDS_FORCE],
  ['a malformed signature', { sig: '?' }, NEEDS_FORCE],
])('sign replaces %s only with --force', async (_, change, message) => {
  const { runCli, readText, writeFiles } = createWorkspace();
  const existing = JSON.stringify({ ...JSON.parse(readText('file.sig')), ...change });
  writeFiles({ 'file.sig': existing });
  expect(await runCli('sign -k a.key file')).toEqual(createErrorResult(message));
  expect(readText('file.sig')).toBe(existing);
  expect((await runCli('sign --force -k a.key file')).status).toBe(0);
  expect((await runCli('verify -k a.pub file')).status).toBe(0);
});

test('sign does not replace a file that appears while the signature is written', async () => {
  const { runWithHook, readText } = createWorkspace();
  const hook = "fs.fsyncSync = () => fs.writeFileSync('x.sig', 'concurrent')";
  expect(await runWithHook(hook, 'sign -k a.key -o x.sig file')).toEqual(
    createErrorResult(/already exists/),
  );
  expect(readText('x.sig')).toBe('concurrent');
});

test('a signature is not written over another of the inputs', async () => {
  const { runShell, readText } = createWorkspace();
  const before = readText('file.sig');
  const { status, stderr } = await runShell(
    'mv file.sig other; ln -s other file.sig; "$0" sign -k a.key file other',
  );
  expect([status, stderr, readText('other')]).toEqual([2, expect.stringMatching(IS_INPUT), before]);
});

test('a file that appears while the input is read is kept', async () => {
  const { runShell, readText } = createWorkspace();
  const input = 'head -c 3000000 /dev/zero; echo mine > x.sig';
  expect(await runShell(`(${input}) | "$0" sign -k a.key -o x.sig -`)).toEqual(
    createErrorResult(NEEDS_FORCE),
  );
  expect(readText('x.sig')).toBe('mine\n');
});

test.each([
  ['an empty file', ': > x; "$0" sign -k a.key -o x file', 'x'],
  [
    'a link',
    'mv file.sig x; echo >> file; ln -s x file.sig; "$0" sign -k a.key file; test -L file.sig',
    'x',
  ],
  [
    'a chain of links to no file',
    'mkdir -p d/e; ln -s d/e f; ln -s ../x d/e/l; ln -s f/l m; "$0" sign -k a.key -o m file; test -L m',
    'd/x',
  ],
  ['a named pipe', 'mkfifo p; timeout 60 cat p > x & "$0" sign -k a.key -o p file; wait $!', 'x'],
  ['-', '"$0" sign -k a.key -o - file | cat > x', 'x'],
  ['/dev/stdout', '"$0" sign -k a.key -o /dev/stdout file | cat > x', 'x'],
])('a signature is written through %s', async (_, line, path) => {
  expect(
    await createWorkspace().runShell(`set -e; ${line}; "$0" verify -k a.pub -s ${path} file`),
  ).toEqual({
    status: 0,
    stdout: expect.stringMatching(/file: valid\n$/),
    stderr: '',
  });
});

test('a device is written to, and its error is reported', async () => {
  const { runShell, readText } = createWorkspace();
  const signToDevice = (device) =>
    runShell(`ln -sf ${device} l; "$0" sign -k a.key -o l file && test -L l`);
  expect((await signToDevice('/dev/null')).status).toBe(0);
  expect(await signToDevice('/dev/full')).toEqual(createErrorResult(/l: no space left/));
  expect(readText('file')).toBe(DATA);
});

test('keygen --force writes through links, unless both resolve to one file', async () => {
  const { runShell, readText } = createWorkspace();
  const { stdout } = await runShell(`set -e; mkdir vault; echo old > vault/k; ln -s vault/k b.key
    "$0" keygen --no-encrypt --force --out b > /dev/null; test -L b.key; stat -c %a vault/k`);
  expect([stdout, JSON.parse(readText('vault/k')).pub]).toEqual([
    '600\n',
    JSON.parse(readText('b.pub')).pub,
  ]);
  const key = readText('a.key');
  expect(await runShell('ln -sf a.key a.pub; "$0" keygen --no-encrypt --force --out a')).toEqual(
    createErrorResult(/a\.pub: resolves to the same file/),
  );
  expect(readText('a.key')).toBe(key);
});

test.each([
  'sign -k a.key --out - file',
  'sign -k a.key --raw --out /dev/stdout file',
  'pubkey -k a.pub',
  'pubkey -k a.pub --format raw',
  'kat -a mirith-hypercube-Ia-fast --count 1',
  'verify -k a.pub file',
  'verify --json -k a.pub file',
  'list --json',
  'inspect a.pub',
  'keygen --help',
])('"%s" exits with 2 if standard output is truncated', async (line) => {
  const { runShell } = createWorkspace();
  const size = Number((await runShell(`"$0" ${line} | wc -c`)).stdout);
  // MiRitH's signatures vary in length, so the size limit is half of a sample signature's size.
  const limit = line.startsWith('sign') ? size >> 1 : size - 1;
  expect(await runShell(`prlimit --fsize=${limit} "$0" ${line} > out`)).toEqual(
    createErrorResult(/^headsign: [^\n]*file too large\n$/),
  );
});

test('sign --out - exits with 2 if the reader has closed the pipe', async () => {
  const line = 'mkfifo p; exec 3<> p 4> p 3<&-; "$0" sign -k a.key -o - file >&4';
  expect(await createWorkspace().runShell(line)).toEqual(createErrorResult(/broken pipe/));
});
