// Tests the installed `headsign kat`. test/native/rsp.test.ts tests the `.rsp` checker.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { getExpectedDigest, computeSha256Hex } from '../../scripts/kat/targets.ts';
import { installed } from '../package/installed.ts';
import { familySets } from '../support/library.ts';
import { createErrorResult, createWorkspace } from './support.ts';

const ID = 'mirith-hypercube-Ia-fast';
const { runCli, runShell, writeFiles } = createWorkspace();

test('prints the published file', async () => {
  const { status, stdout, stderr } = await runCli(`kat --algorithm ${ID}`);
  expect([status, computeSha256Hex(stdout), stderr]).toEqual([0, getExpectedDigest(ID, 100), '']);
});

test.each(familySets)('prints the first record of $id', async ({ id }) => {
  expect(computeSha256Hex((await runCli(`kat --algorithm ${id} --count 1`)).stdout)).toBe(
    getExpectedDigest(id, 1),
  );
});

test('checks each file, and exits with 0, 1 or 2', async () => {
  const { stdout: text } = await runCli(`kat -a ${ID} --count 2`);
  writeFiles({
    valid: text,
    altered: text.replace('msg = D8', 'msg = D9'),
    unsupported: text.replace('MiRitH', 'aimer128f'),
  });
  const matches = { status: 0, stdout: `${ID}: all 2 records match\n`, stderr: '' };
  expect(await runShell('cat valid | "$0" kat --check -')).toEqual(matches);
  expect(await runCli(`kat --check -a ${ID} unsupported`)).toEqual(matches);
  expect(await runCli('kat --check unsupported')).toEqual(
    createErrorResult(/unsupported: .*its header names no/),
  );
  expect(await runCli('kat --check altered gone valid')).toEqual({
    status: 1,
    stdout: `altered: ${ID}: record 0 differs in msg, from byte 0\nvalid: ${matches.stdout}`,
    stderr: 'headsign: gone: no such file or directory\n',
  });
});

test('exits with 0 and no message when its reader closes the pipe', async () => {
  expect(await runShell(`("$0" kat -a ${ID}; echo $? >&2) | head -1`)).toMatchObject({
    stdout: '# MiRitH\n',
    stderr: '0\n',
  });
});

test('no other command loads the code of kat', async () => {
  const chunks = readdirSync(`${installed}/dist`).filter(
    (name) =>
      name.endsWith('.js') && readFileSync(`${installed}/dist/${name}`, 'utf8').includes('smlen'),
  );
  expect(chunks).toHaveLength(1);
  const copy = `cp -r "${installed}" copy; rm copy/dist/${chunks[0]} copy/dist/esm/hazmat.js`;
  expect((await runShell(`${copy}; node copy/dist/cli.js verify -k a.pub file`)).status).toBe(0);
});

test.each([
  ['kat', /--algorithm is required/],
  ['kat -a mirith-Ia-fats', /'mirith-Ia-fast'/],
  [`kat -a ${ID}+ed25519`, /--algorithm must be a non-hybrid id/],
  [`kat -a ${ID} --count 101`, /from 1 to 100/],
  ['kat file', /unexpected operand file; pass --check/],
  ['kat --check file', /not a \.rsp file/],
  ['kat --check /dev/zero', /larger than 64 MiB/],
  ['kat --check - -', /standard input is specified twice/],
])('"%s" reports the cause', async (line, message) => {
  expect(await runCli(line)).toEqual(createErrorResult(message));
});

const TINY_RECORD = `count=0\nseed=${'0'.repeat(96)}\nmlen=1\nmsg=aa\npk=aa\nsk=aa\nsmlen=1\nsm=aa\n`;

test.each([
  ['newlines', '\n', /expected "count = " on line 67108864$/m],
  ['comments', '#        \n', /is not a \.rsp file/],
  ['tiny records', TINY_RECORD, /more than 20000 records/],
])('rejects 64 MiB of %s within a 128 MB heap', async (_, unit, message) => {
  // The final character prevents the content from being trimmed as trailing white space.
  writeFiles({ large: `${unit.repeat(((64 << 20) - 1) / unit.length)}x` });
  const line = 'node --max-old-space-size=128 "$0" kat --check large';
  expect(await runShell(line)).toEqual(createErrorResult(message));
});
