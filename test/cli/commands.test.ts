import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { requireInstalled } from '../package/installed.ts';
import { computeDigest, familySets, flipBit, ID } from '../support/library.ts';
import {
  DATA,
  computeKeyId,
  INITIAL_FILES,
  createErrorResult,
  createWorkspace,
} from './support.ts';

const { algorithms, importPublicKey } = requireInstalled('headsign');
const allSets = Object.values(algorithms);

test('keygen --no-encrypt writes two JWK files, and the secret one has mode 600', () => {
  const { directory, readText, listFiles } = createWorkspace();
  const { priv, ...rest } = JSON.parse(readText('a.key'));
  expect(rest).toEqual({ kty: 'AKP', alg: 'mirith-hypercube-Ia-short', pub: expect.any(String) });
  expect(JSON.parse(readText('a.pub'))).toEqual(rest);
  expect(Buffer.from(priv, 'base64url')).toHaveLength(145);
  expect(statSync(join(directory, 'a.key')).mode & 0o777).toBe(0o600);
  expect(listFiles()).toEqual(INITIAL_FILES);
});

test('keygen replaces neither file of a pair without --force', async () => {
  const { directory, runCli, readText, writeFiles, listFiles } = createWorkspace();
  const key = readText('a.key');
  writeFiles({ 'b.pub': 'mine', 'c.key': 'readable' });
  expect(await runCli('keygen --out a')).toEqual(
    createErrorResult(/a\.key: already exists; pass --force/),
  );
  expect(await runCli('keygen --out b')).toEqual(createErrorResult(/b\.pub: already exists/));
  expect([readText('a.key'), readText('b.pub')]).toEqual([key, 'mine']);
  expect(listFiles()).not.toContain('b.key');
  expect((await runCli('keygen --no-encrypt --force --out c')).status).toBe(0);
  expect(JSON.parse(readText('c.key')).pub).toBe(JSON.parse(readText('c.pub')).pub);
  expect(statSync(join(directory, 'c.key')).mode & 0o777).toBe(0o600);
});

test.each([
  ...familySets.map(({ id }) => [id, 'SHAKE256', '']),
  [ID, 'SHA-512', ' --hash SHA-512'],
])('a signature file of %s signs the %s digest and the base name', async (alg, hash, option) => {
  const { runCli, readText } = createWorkspace();
  await runCli(`keygen --no-encrypt --algorithm ${alg} --out b`);
  await runCli(`sign --force --key b.key ./file${option}`);
  const { sig, ...rest } = JSON.parse(readText('file.sig'));
  expect(rest).toEqual({
    v: 3,
    alg,
    hash,
    kid: await computeKeyId(readText('b.pub')),
    name: 'file',
  });
  const signature = Buffer.from(sig, 'base64url');
  expect(signature.toString('base64url')).toBe(sig);
  const key = await importPublicKey(alg, JSON.parse(readText('b.pub')));
  const context = Buffer.concat([
    Buffer.from('headsign file v3'),
    computeDigest('SHA-512', '\x04\0\0\0file'),
  ]);
  expect(
    await key.verifyDigest({ hash, digest: computeDigest(hash, DATA), signature, context }),
  ).toBe(true);
  expect(await runCli('verify --key b.pub file')).toEqual({
    status: 0,
    stdout: 'file: valid\n',
    stderr: '',
  });
});

test('verify checks every file, and exits with 1 if any signature is invalid', async () => {
  const { runCli, readText, writeFiles } = createWorkspace();
  const valid = JSON.parse(readText('file.sig'));
  const flipped = Buffer.from(flipBit(Buffer.from(valid.sig, 'base64url'), 9)).toString(
    'base64url',
  );
  const changes = {
    bit: { sig: flipped },
    short: { sig: '' },
    hash: { hash: 'SHA-512' },
    alg: { alg: ID },
  };
  for (const [name, change] of Object.entries(changes)) {
    writeFiles({ [name]: DATA, [`${name}.sig`]: JSON.stringify({ ...valid, ...change }) });
  }
  writeFiles({ data: `${DATA} `, 'data.sig': readText('file.sig'), unsigned: '' });

  const { status, stdout, stderr } = await runCli(
    'verify -k a.pub bit short hash alg data unsigned file',
  );
  expect(status).toBe(1);
  expect(stdout.match(/^\w+: \w+/gm)).toEqual([
    ...['bit', 'short', 'hash', 'alg', 'data'].map((name) => `${name}: WRONG`),
    'file: valid',
  ]);
  expect(stdout).toContain(`its algorithm is ${ID}, but the key's algorithm is ${valid.alg}`);
  expect(stderr).toBe('headsign: unsigned.sig: no such file or directory\n');
  expect((await runCli('verify -k a.pub unsigned file')).status).toBe(2);
});

test('standard input, an empty file and a key from a pipe work', async () => {
  const { runShell } = createWorkspace();
  const { status, stdout } = await runShell(`set -e; : > empty
    cat a.key | "$0" sign --key /dev/stdin empty
    "$0" sign --key a.key --out piped.sig - < file
    "$0" verify --key a.pub --signature piped.sig file
    "$0" verify --key a.pub --signature empty.sig - < empty`);
  expect({ status, stdout }).toEqual({
    status: 0,
    stdout: 'empty.sig: written\npiped.sig: written\nfile: valid\n-: valid\n',
  });
});

test.each([
  ['seal', /unknown command seal/],
  ['keygen', /--out is required/],
  ['keygen --out --force', /--out requires a value/],
  ['keygen --out b -a mirith-Ia-fats', /nearest available id is 'mirith-Ia-fast'/],
  ['keygen --out nowhere/b', /nowhere\/b\.key: no such file/],
  ['sign --key a.key', /at least one FILE/],
  ['sign --key a.key --frce file', /unknown option --frce/],
  ['sign --key a.pub file', /a\.pub: a public key/],
  ['sign --key a.key --out x.sig .', /\.: is a directory/],
  ['sign --key a.key --out a.key file', /a\.key: is the key or a signed file/],
  ['verify --key a.key file', /a\.key: a secret key/],
  ['sign --key a.key --key a.key file', /--key is repeated/],
  ['verify --key /dev/zero file', /too large for a key file/],
  ['keygen --encrypt --no-encrypt --out b', /--encrypt cannot be combined with --no-encrypt/],
  ['sign --key a.key --hash MD5 file', /--hash must be SHAKE256 or SHA-512; received MD5/],
  ['list rsa', /must be an id or a family .*received rsa/],
])('"%s" reports the cause, exits with 2 and writes nothing', async (line, message) => {
  const { runCli, listFiles } = createWorkspace();
  expect(await runCli(line)).toEqual(createErrorResult(message));
  expect(listFiles()).toEqual(INITIAL_FILES);
});

test.each(['keygen', 'sign', 'verify', 'pubkey', 'inspect', 'list', 'bench', 'kat'])(
  '%s has help',
  async (name) => {
    const { status, stdout } = await createWorkspace().runCli(`${name} --help`);
    expect(stdout).toMatch(new RegExp(`^Usage: headsign ${name} `));
    expect(status).toBe(0);
  },
);

test('list shows every algorithm, bench times one, and --version is the package version', async () => {
  const { runCli } = createWorkspace();
  const rows = (await runCli('list')).stdout.trim().split('\n').slice(1);
  expect(rows.map((row) => row.split(/ +/).join())).toEqual(
    allSets.map((s) =>
      [s.id, s.category, s.publicKeyBytes, s.secretKeyBytes, s.maxSignatureBytes].join(),
    ),
  );
  expect(JSON.parse((await runCli('list --json')).stdout)).toEqual(allSets);
  expect((await runCli(`bench ${ID}`)).stdout).toMatch(
    new RegExp(`\n${ID}( +\\d+\\.\\d{3}){3}\n$`),
  );
  expect((await runCli('--version')).stdout.trim()).toBe(
    requireInstalled('headsign/package.json').version,
  );
});

test('keygen and list print each caution on standard error', async () => {
  const { runCli } = createWorkspace();
  const { stderr } = await runCli('list');
  const cautions = new Set(allSets.flatMap((set) => set.caution ?? []));
  expect(stderr.match(/(?<=^headsign: caution for [^:]+: ).*/gm)).toEqual([...cautions]);
  expect(stderr).toContain(`for rainier3-*: ${algorithms['rainier3-128-n8'].caution}`);
  expect((await runCli('keygen --no-encrypt -o b -a rainier3-128-n8+ed25519')).stderr).toContain(
    algorithms['rainier3-128-n8'].caution,
  );
  expect(await runCli('keygen --no-encrypt -o c -a rainier4-128-n8')).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test('no file name or field reaches the terminal as an escape sequence', async () => {
  const { runCli, readText, writeFiles } = createWorkspace();
  const name = 'x\x1b[2J\x9b\r\n\u202e';
  const escaped = 'x\\u001b[2J\\u009b\\u000d\\u000a\\u202e';
  const replaceAlg = (file) => JSON.stringify({ ...JSON.parse(readText(file)), alg: name });
  writeFiles({ [name]: DATA, 'file.sig': replaceAlg('file.sig'), 'b.pub': replaceAlg('a.pub') });
  expect((await runCli(['sign', '-k', 'a.key', name])).stdout).toBe(`${escaped}.sig: written\n`);
  expect(await runCli(['verify', '-k', 'a.pub', name, `${name}y`, 'file'])).toEqual({
    status: 2,
    stdout: `${escaped}: valid\n`,
    stderr:
      `headsign: ${escaped}y: no such file or directory\n` +
      `headsign: file.sig: its "alg" must be an algorithm id; received a string of length ${name.length}\n`,
  });
  expect(await runCli('verify -k b.pub file')).toEqual(createErrorResult(/^[ -~]+\n$/));
  expect(await runCli([name])).toEqual(createErrorResult(/^[ -~]+\n$/));
});

test('progress is displayed only on a terminal', async () => {
  const { runShell } = createWorkspace();
  const slowCommand = `(head -c 3000000 /dev/zero; sleep 0.5; echo) | '$0' sign -k a.key -o x.sig -`;
  const terminalResult = await runShell(`script -qec "${slowCommand}" /dev/null`);
  expect(terminalResult.stdout).toContain('2 MiB\r\x1b[Kx.sig: written');
  expect(await runShell(`sh -c "${slowCommand}"`)).toEqual({
    status: 0,
    stdout: 'x.sig: written\n',
    stderr: '',
  });
});

test('a failed write to standard output never causes status 1', async () => {
  const { runShell } = createWorkspace();
  expect(await runShell('"$0" verify -k a.pub file > /dev/full')).toEqual(
    createErrorResult(/no space left/),
  );
  expect((await runShell('("$0" verify -k a.pub file; echo $? >&2) | true')).stderr).toBe('0\n');
});

test('files saved by Windows tools still sign and verify', async () => {
  const { runCli, readText, writeFiles } = createWorkspace();
  const saveAsUtf16 = (name) => {
    const pretty = JSON.stringify(JSON.parse(readText(name)), null, 2).replaceAll('\n', '\r\n');
    writeFiles({ [name]: Buffer.from(`\ufeff${pretty}\r\n`, 'utf16le') });
  };
  ['a.key', 'a.pub'].forEach(saveAsUtf16);
  expect((await runCli('sign -k a.key file')).status).toBe(0);
  saveAsUtf16('file.sig');
  expect((await runCli('verify -k a.pub file')).status).toBe(0);
});
