import { createHash } from 'node:crypto';
import { appendFileSync, createReadStream, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runProgram, spawnProgram, requireInstalled } from '../package/installed.ts';
import { BIN, createErrorResult, createWorkspace } from './support.ts';

const PRINT_PEAK_RSS =
  'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

function createLargeFile() {
  const workspace = createWorkspace();
  const path = join(workspace.directory, 'file');
  truncateSync(path, 2 ** 31);
  appendFileSync(path, 'the end');
  return { ...workspace, path };
}

test('a 2 GiB file is signed and verified in under 150 MB', async () => {
  const { directory, path, readText } = createLargeFile();
  for (const line of ['sign --key a.key file', 'verify --key a.pub file']) {
    const args = ['--import', PRINT_PEAK_RSS, BIN, ...line.split(' ')];
    const { status, stderr } = await runProgram(directory, process.execPath, args);
    expect(status).toBe(0);
    expect(stderr).toMatch(/^\d+\n$/);
    expect(Number(stderr) * 1024).toBeLessThan(150e6);
    console.log(`${line}: ${Math.round((Number(stderr) * 1024) / 1e6)} MB at most`);
  }

  const hash = createHash('shake256', { outputLength: 64 });
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  const key = await requireInstalled('headsign').importPublicKey(JSON.parse(readText('a.pub')));
  const signature = Buffer.from(JSON.parse(readText('file.sig')).sig, 'base64url');
  const nameDigest = createHash('sha512').update('\x04\0\0\0file').digest();
  const context = Buffer.concat([Buffer.from('headsign file v3'), nameDigest]);
  expect(
    await key.verifyDigest({ hash: 'SHAKE256', digest: hash.digest(), signature, context }),
  ).toBe(true);
});

test('a file that changes while it is read is not signed', async () => {
  const { directory, path, readText } = createLargeFile();
  const before = readText('file.sig');
  const { ended } = spawnProgram(directory, BIN, ['sign', '--key', 'a.key', 'file']);
  const writer = setInterval(() => appendFileSync(path, 'more'), 50);
  expect(await ended.finally(() => clearInterval(writer))).toEqual(
    createErrorResult(/changed while/),
  );
  expect(readText('file.sig')).toBe(before);
});
