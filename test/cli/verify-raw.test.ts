import { expect, test } from 'vitest';
import { computeKeyId, createErrorResult, createWorkspace } from './support.ts';

const VERIFY = '"$0" verify --raw --signature raw.sig';

test.each(['SHAKE256', 'SHA-512'])('verify --raw checks sign --raw --hash %s', async (hash) => {
  const { runShell, readText } = createWorkspace();
  await runShell(`"$0" sign -k a.key --raw --hash ${hash} -o raw.sig file
    "$0" keygen --no-encrypt --out b`);
  expect(await runShell(`${VERIFY} -k a.pub file`)).toEqual({
    status: 0,
    stdout: 'file: valid\n',
    stderr: '',
  });
  const { stdout } = await runShell(`cat file | ${VERIFY} --json -k b.pub -k a.pub -`);
  expect(JSON.parse(stdout)).toEqual([
    { file: '-', valid: true, kid: await computeKeyId(readText('a.pub')) },
  ]);
  for (const line of [
    `${VERIFY} -k b.pub file`,
    `echo changed | ${VERIFY} -k a.pub -`,
    `truncate -s -1 raw.sig; ${VERIFY} -k a.pub file`,
  ]) {
    expect(await runShell(line), line).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^(file|-): WRONG signature/),
    });
  }
});

test.each([
  ['--raw file', /--raw requires --signature/],
  ['--raw -s file.sig file', /file\.sig: a signature file; verify it without --raw/],
  ['--raw -s a.pub file', /a\.pub: a key file; expected a raw signature/],
  ['--raw -s /dev/zero file', /too large for a raw signature/],
  ['--raw -s file.sig --name x file', /--raw cannot be combined with --name/],
])('"verify %s" reports the cause', async (line, message) => {
  expect(await createWorkspace().runCli(`verify -k a.pub ${line}`)).toEqual(
    createErrorResult(message),
  );
});
