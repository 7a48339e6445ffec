import { expect, test } from 'vitest';
import { requireInstalled } from '../package/installed.ts';
import { computeDigest } from '../support/library.ts';
import { DATA, createErrorResult, createWorkspace } from './support.ts';

test('an altered, added or removed comment fails, and is not shown', async () => {
  const { runCli, runShell, writeFiles } = createWorkspace();
  // Standard input has no name, so these signature files are of versions 1 and 2.
  const signInput = async (options) =>
    JSON.parse((await runShell(`"$0" sign -k a.key ${options} -o - - < file`)).stdout);
  const uncommented = await signInput('');
  const signed = await signInput('--comment "version 1"');
  const cases = {
    original: [signed, { valid: true, comment: 'version 1' }],
    altered: [{ ...signed, comment: 'forged' }, { reason: 'INVALID_SIGNATURE' }],
    added: [{ ...uncommented, v: 2, comment: 'forged' }, { reason: 'INVALID_SIGNATURE' }],
    removed: [{ ...signed, v: 1, comment: undefined }, { reason: 'INVALID_SIGNATURE' }],
    downgraded: [{ ...signed, v: 1 }, { reason: 'INVALID_SIGNATURE' }],
    emptied: [{ ...signed, comment: '' }, { reason: 'INVALID_ARGUMENT' }],
    dropped: [{ ...signed, comment: undefined }, { reason: 'INVALID_ARGUMENT' }],
    // Version 1 has no comment, and its readers ignore unknown members.
    ignored: [{ ...uncommented, comment: 'forged' }, { valid: true }],
  };
  const fileNames = Object.keys(cases);
  for (const name of fileNames)
    writeFiles({ [name]: DATA, [`${name}.sig`]: JSON.stringify(cases[name][0]) });

  const json = await runCli(['verify', '--json', '-k', 'a.pub', ...fileNames]);
  expect(JSON.parse(json.stdout)).toMatchObject(
    fileNames.map((file) => ({ file, valid: false, ...cases[file][1] })),
  );
  const text = await runCli(['verify', '-k', 'a.pub', ...fileNames]);
  const inspection = await runCli(['inspect', ...fileNames.map((name) => `${name}.sig`)]);
  expect([json.status, text.status]).toEqual([1, 1]);
  expect(JSON.stringify([json, text, inspection])).not.toContain('forged');
});

test('no comment reaches the terminal as an escape sequence, or as a line of its own', async () => {
  const { runCli, runOnTerminal, readText, writeFiles } = createWorkspace();
  const comment = 'é\x1b]0;x\x07\x9b2J\x7f\u202e\r\nother: valid';
  writeFiles({ comment });
  const { screen } = await runOnTerminal(`set -e; "$0" sign -k a.key -c "$(cat comment)" file
    "$0" sign -k a.key -c "$(cat comment)" -o - file; cat file.sig
    "$0" verify -k a.pub file; "$0" verify --json -k a.pub file`);
  expect(screen).toMatch(/^([ -~é]+\r\n){7}$/);
  expect(screen).toContain(
    '  comment: é\\u001b]0;x\\u0007\\u009b2J\\u007f\\u202e\\u000d\\u000aother: valid\r\n',
  );
  expect(JSON.parse(screen.split('\r\n')[6])[0].comment).toBe(comment);
  writeFiles({ 'file.sig': JSON.stringify({ ...JSON.parse(readText('file.sig')), kid: comment }) });
  expect((await runCli('inspect file.sig')).stdout).toContain('key id: not stated');
});

test('a comment is UTF-8 of at most 4,096 bytes', async () => {
  const { runCli, runShell } = createWorkspace();
  const longest = 'é'.repeat(2048);
  expect((await runCli(`sign -k a.key -c ${longest} file`)).status).toBe(0);
  expect(await runCli(`sign -k a.key -c ${longest}x file`)).toEqual(
    createErrorResult(/at most 4096 bytes/),
  );
  expect(await runShell(`"$0" sign -k a.key -c "$(printf '\\351')" file`)).toEqual(
    createErrorResult(/must be UTF-8/),
  );
});

test.each(['', '--comment ""'])(
  'standard input signed with the options %j produces a signature file of version 1',
  async (options) => {
    const { runShell, readText } = createWorkspace();
    expect((await runShell(`"$0" sign -k a.key ${options} -o file.sig - < file`)).status).toBe(0);
    // A version 1 signature file has these four members, and is signed with no context.
    const { v, alg, hash, sig } = JSON.parse(readText('file.sig'));
    const key = await requireInstalled('headsign').importPublicKey(JSON.parse(readText('a.pub')));
    expect({ v, alg, hash }).toEqual({ v: 1, alg: key.algorithm, hash: 'SHAKE256' });
    expect(alg).toMatch(/^[\w.-]{1,64}$/);
    const signature = Buffer.from(sig, 'base64url');
    expect(signature.toString('base64url')).toBe(sig);
    expect(await key.verifyDigest({ hash, digest: computeDigest(hash, DATA), signature })).toBe(
      true,
    );
  },
);
