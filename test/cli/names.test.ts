// A signature file of version 3 covers the signed file's base name.
import { expect, test } from 'vitest';
import { DATA, createErrorResult, createWorkspace } from './support.ts';

test('a file and its signature that were copied over another file are rejected', async () => {
  const { runCli, readText, writeFiles } = createWorkspace();
  writeFiles({ release: DATA, 'release.sig': readText('file.sig') });
  expect(await runCli('verify -k a.pub release')).toEqual({
    status: 1,
    stdout: expect.stringMatching(/^release: WRONG signature: name mismatch.*"file".*"release"\n$/),
    stderr: '',
  });
  expect(JSON.parse((await runCli('verify --json -k a.pub release')).stdout)).toEqual([
    { file: 'release', valid: false, reason: 'NAME_MISMATCH' },
  ]);
  expect((await runCli('verify -k a.pub --name file release')).stdout).toBe('release: valid\n');
});

test.each([
  ['changed', { name: 'release' }],
  ['removed', { v: 1, name: undefined }],
])('a name that was %s in the signature file invalidates the signature', async (_, change) => {
  const { runCli, readText, writeFiles } = createWorkspace();
  writeFiles({
    release: DATA,
    'release.sig': JSON.stringify({ ...JSON.parse(readText('file.sig')), ...change }),
  });
  expect(await runCli('verify -k a.pub release')).toMatchObject({
    status: 1,
    stdout: 'release: WRONG signature: the file or the signature was changed\n',
  });
});

test('the directory and the Unicode normalization form are not part of the name', async () => {
  const { runCli, readText, writeFiles } = createWorkspace();
  const [decomposed, composed] = ['from/e\u0301', 'to/\u00e9'];
  writeFiles({ [decomposed]: DATA });
  await runCli(`sign -k a.key ${decomposed}`);
  expect(JSON.parse(readText(`${decomposed}.sig`)).name).toBe('\u00e9');
  writeFiles({ [composed]: DATA, [`${composed}.sig`]: readText(`${decomposed}.sig`) });
  expect((await runCli(`verify -k a.pub ${composed} ${decomposed}`)).status).toBe(0);
});

test.each(['-', '/dev/stdin', '/dev/fd/3'])('%s has a name only with --name', async (path) => {
  const { runShell, readText } = createWorkspace();
  const runWithPipedInput = (line) => runShell(`cat file | "$0" ${line} ${path} 3<&0`);
  await runWithPipedInput('sign -k a.key -o unnamed.sig');
  await runWithPipedInput('sign -k a.key -o named.sig --name app');
  expect(JSON.parse(readText('unnamed.sig')).v).toBe(1);
  expect(JSON.parse(readText('named.sig'))).toMatchObject({ v: 3, name: 'app' });
  expect((await runWithPipedInput('verify -k a.pub -s named.sig --name app')).status).toBe(0);
  expect((await runWithPipedInput('verify -k a.pub -s named.sig --name other')).status).toBe(1);
  expect(
    JSON.parse((await runWithPipedInput('verify --json -k a.pub -s named.sig')).stdout),
  ).toMatchObject([{ valid: true, name: 'app' }]);
});

test('verify prints an uncompared signed name on standard error, escaped', async () => {
  const { runCli, runShell } = createWorkspace();
  const name = 'app\x1b[2J\n\u202e';
  await runCli(['sign', '-k', 'a.key', '--name', name, 'file']);
  const line = '"$0" verify -k a.pub -s file.sig';
  expect(await runShell(`${line} - < file`)).toEqual({
    status: 0,
    stdout: '-: valid\n',
    stderr:
      'headsign: -: the signed name is "app\\u001b[2J\\n\\u202e"; pass --name to compare it\n',
  });
  expect(await runShell(`${line} --name "$NAME" - < file`, { NAME: name })).toEqual({
    status: 0,
    stdout: '-: valid\n',
    stderr: '',
  });
  expect(await runShell(`${line} - < a.pub`)).toMatchObject({ status: 1, stderr: '' });
});

test('on a terminal, verify prints a signed name that it could not compare', async () => {
  const { screen } = await createWorkspace().runOnTerminal(
    '"$0" verify -k a.pub -s file.sig - < file',
  );
  expect(screen).toMatch(/^headsign: .*\r\n-: valid\r\n {2}key: .*\r\n {2}name: file\r\n$/);
});

test.each([
  ['sign -k a.key --name x file a.pub', /--name requires exactly one FILE; received 2/],
  ['verify -k a.pub --name dist/file file', /--name must be a non-empty base name/],
  ['sign -k a.key --raw -o x --name x file', /--raw cannot be combined with --name/],
])('"%s" reports the cause', async (line, message) => {
  expect(await createWorkspace().runCli(line)).toEqual(createErrorResult(message));
});
