// Tests the forms of `--key`, the key that `verify` reports, `pubkey` and `inspect`.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { requireInstalled } from '../package/installed.ts';
import { computeDigest, ID } from '../support/library.ts';
import { ALGORITHM, DATA, computeKeyId, createErrorResult, createWorkspace } from './support.ts';

const { algorithms, importPublicKey } = requireInstalled('headsign');
const HYBRID = `${ID}+ed25519`;
const RSA = { kty: 'RSA', n: 'AQAB', e: 'AQAB' };

const { runCli, runShell, runOnTerminal, readText, writeFiles, directory } = createWorkspace();
const readJson = (name) => JSON.parse(readText(name));
const kid = {};

beforeAll(async () => {
  await runShell(`"$0" keygen --no-encrypt --out b -a ${ALGORITHM}; "$0" keygen --no-encrypt --out h -a ${HYBRID}
    cp file other; "$0" sign -k h.key -c 'version 2' other`);
  for (const name of 'abh') kid[name] = await computeKeyId(readText(`${name}.pub`));
  writeFiles({
    'set.json': JSON.stringify({ keys: [RSA, readJson('b.pub'), readJson('h.pub')] }),
    'rsa.json': JSON.stringify({ keys: [RSA] }),
    'secrets.json': JSON.stringify({ keys: [readJson('a.key')] }),
    altered: `${DATA} `,
    'altered.sig': readText('file.sig'),
  });
});

test('a key may come from the environment, and a public one inline', async () => {
  const env = { SECRET: readText('a.key'), PUBLIC: readText('a.pub') };
  const line = `set -e; "$0" sign -k env:SECRET -o env.sig file
    for key in env:PUBLIC "$PUBLIC"; do "$0" verify -k "$key" -s env.sig file; done`;
  expect(await runShell(line, env)).toEqual({
    status: 0,
    stdout: 'env.sig: written\nfile: valid\nfile: valid\n',
    stderr: '',
  });
});

test('a file named env:NAME does not override the variable', async () => {
  const workspace = createWorkspace();
  workspace.writeFiles({ 'env:KEY': workspace.readText('a.pub') });
  expect(await workspace.runCli('verify -k env:KEY file', { KEY: readText('b.pub') })).toEqual(
    createErrorResult(/env:KEY is also a file/),
  );
  expect((await workspace.runCli('verify -k ./env:KEY file')).status).toBe(0);
});

test('with several keys, verify reports which one signed', async () => {
  expect(
    await runCli(['verify', '-k', 'set.json', '-k', readText('a.pub'), 'file', 'other']),
  ).toEqual({
    status: 0,
    stdout: `file: valid
  key: ${kid.a} (the inline key)
other: valid
  key: ${kid.h} (set.json)
  comment: version 2
`,
    stderr: '',
  });
  expect((await runOnTerminal('"$0" verify -k a.pub file')).screen).toContain(
    `key: ${kid.a} (a.pub)`,
  );
});

test('the key that verified is reported, and never the hint', async () => {
  writeFiles({ 'hint.sig': JSON.stringify({ ...readJson('file.sig'), kid: 'x'.repeat(43) }) });
  const { stdout } = await runCli('verify --json -k b.pub -k a.pub -s hint.sig file');
  expect(JSON.parse(stdout)).toEqual([{ file: 'file', valid: true, kid: kid.a }]);
});

test('an unknown key is distinguished from an altered file', async () => {
  expect(await runCli('verify -k b.pub file')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(`^file: WRONG signature: unknown key.* ${kid.a}\n$`),
  });
  expect(await runCli('verify -k a.pub altered')).toMatchObject({
    status: 1,
    stdout: 'altered: WRONG signature: the file or the signature was changed\n',
  });
});

test('--json prints a result for each file, and the same status', async () => {
  writeFiles({
    malformed: '',
    'malformed.sig': '{',
    'directory/x': '',
    'directory.sig': readText('file.sig'),
  });
  const { status, stdout } = await runCli(
    'verify --json -k a.pub -k h.pub file other altered malformed gone directory',
  );
  expect(JSON.parse(stdout)).toEqual([
    { file: 'file', valid: true, kid: kid.a },
    { file: 'other', valid: true, kid: kid.h, comment: 'version 2' },
    { file: 'altered', valid: false, reason: 'INVALID_SIGNATURE' },
    { file: 'malformed', valid: false, reason: 'INVALID_ARGUMENT' },
    { file: 'gone', valid: false, reason: 'ENOENT' },
    { file: 'directory', valid: false, reason: 'EISDIR' },
  ]);
  expect(status).toBe(1);
  expect(await runCli('verify --json -k set.json file')).toMatchObject({
    status: 1,
    stdout: '[{"file":"file","valid":false,"reason":"UNKNOWN_KEY"}]\n',
  });
});

test('pubkey reproduces NAME.pub, and builds a key set', async () => {
  expect((await runCli('pubkey -k h.key')).stdout).toBe(readText('h.pub'));
  const { stdout } = await runCli('pubkey --format jwks -k a.key -k set.json -k b.pub');
  expect(JSON.parse(stdout)).toEqual({
    keys: [...'abh'].map((name) => ({ ...readJson(`${name}.pub`), kid: kid[name] })),
  });
});

test('--format c compiles to the bytes of --format raw', async () => {
  writeFiles({
    'main.c': `#include "key.h"
      #include <stdio.h>
      int main(void) {
        fputs(headsign_key_algorithm, stdout);
        return fwrite(headsign_key_bytes, sizeof headsign_key_bytes, 1, stdout) != 1;
      }`,
  });
  const { stdout } = await runShell(`set -e; "$0" pubkey -k a.key --format c > key.h
    cc -std=c11 -Wall -Wextra -Werror main.c; ./a.out | base64 -w0; echo
    "$0" pubkey -k a.pub --format raw | base64 -w0`);
  const bytes = Buffer.from(readJson('a.pub').pub, 'base64url');
  expect(stdout.split('\n').map((line) => Buffer.from(line, 'base64'))).toEqual([
    Buffer.concat([Buffer.from(ALGORITHM), bytes]),
    bytes,
  ]);
  expect(readText('key.h')).toContain(kid.a);
});

test('--raw writes the raw signature, and replaces one only with --force', async () => {
  const key = await importPublicKey(readJson('a.pub'));
  for (const hash of ['SHAKE256', 'SHA-512']) {
    expect(
      (await runCli(`sign -k a.key --force --raw --hash ${hash} -o raw.sig file`)).status,
    ).toBe(0);
    const signature = readFileSync(`${directory}/raw.sig`);
    expect(await key.verifyDigest({ hash, digest: computeDigest(hash, DATA), signature })).toBe(
      true,
    );
  }
  expect(await runCli('sign -k a.key --raw -o raw.sig file')).toEqual(
    createErrorResult(/pass --force/),
  );
  expect(await runCli('verify -k a.pub -s raw.sig file')).toEqual(
    createErrorResult(/from "sign --raw" requires "verify --raw"/),
  );
});

test.each(['sign -k a.key --raw -o - file', 'pubkey -k a.pub --format raw'])(
  '"%s" writes no binary output to a terminal',
  async (line) => {
    const { status, screen } = await runOnTerminal(`"$0" ${line}`);
    expect([status, screen]).toEqual([
      2,
      expect.stringMatching(/^headsign: -: cannot write binary output to a terminal[ -~]+\r\n$/),
    ]);
  },
);

test('inspect describes each type of file, and prints no secret and no unverified text', async () => {
  expect(await runCli('inspect a.key a.pub set.json gone other.sig')).toEqual({
    status: 2,
    stdout: `a.key: secret key, not protected
  algorithm: ${ALGORITHM}
  key id: ${kid.a}
a.pub: public key
  algorithm: ${ALGORITHM}
  key id: ${kid.a}
set.json: key set
  key 1: a key of another type
  key 2: public key
    algorithm: ${ALGORITHM}
    key id: ${kid.b}
  key 3: public key
    algorithm: ${HYBRID}
    key id: ${kid.h}
other.sig: signature, not verified
  algorithm: ${HYBRID}
  key id: ${kid.h}
  hash: SHAKE256
  name: yes; "headsign verify" compares it
  comment: yes; "headsign verify" shows it
`,
    stderr: 'headsign: gone: no such file or directory\n',
  });
});

test('list and bench accept a hybrid', async () => {
  const [row] = JSON.parse((await runCli(`list --json ${HYBRID}`)).stdout);
  expect(row).toMatchObject({
    id: HYBRID,
    maxSignatureBytes: algorithms[ID].maxSignatureBytes + 64,
  });
  expect((await runCli(`bench ${HYBRID}`)).stdout).toContain(`\n${HYBRID} `);
});

test.each([
  ['verify -k env:UNSET file', /env:UNSET: the environment variable is not set/],
  ['verify -k env:EMPTY file', /env:EMPTY: empty/],
  ['verify -k rsa.json file', /rsa\.json: the JWK Set has no verification key/],
  ['verify -k secrets.json file', /secrets\.json: .*secret key/],
  ['verify -k {kty:AKP} file', /the inline key: .*member names are unquoted/],
  ['sign -k set.json file', /set\.json: a JWK Set/],
  ['sign -k a.key --raw file', /--raw requires --out/],
  ['sign -k a.key --raw -o - -c x file', /--raw cannot be combined with --comment/],
  ['sign -k h.key --raw -o - file', /requires a non-hybrid key/],
  ['pubkey -k h.pub --format c', /requires a non-hybrid key/],
  ['pubkey -k set.json', /received 2, which requires --format jwks/],
  ['pubkey -k a.pub --format der', /--format must be one of/],
  ['pubkey -k - -k -', /standard input is specified twice/],
  ['inspect - -', /standard input is specified twice/],
  ['inspect file', /file: not a key or signature file/],
])('"%s" reports the cause', async (line, message) => {
  expect(await runCli(line, { EMPTY: '' })).toEqual(createErrorResult(message));
});

test('inspect rejects a 4 MiB key set of zeros with one line', async () => {
  writeFiles({ 'zeros.json': `{"keys":[${'0,'.repeat(2_097_000)}0]}` });
  expect(await runCli('inspect zeros.json')).toEqual(
    createErrorResult(/^headsign: zeros\.json: .{1,100}\n$/),
  );
});

test('inspect lists every usable key of a set, and only counts unusable ones after the tenth', async () => {
  const keys = [...Array(5000).fill(0), ...Array(4999).fill({ kty: 'AKP' }), readJson('a.pub')];
  writeFiles({ 'mixed.json': JSON.stringify({ keys }) });
  const { status, stdout } = await runCli('inspect mixed.json');
  expect([status, ...stdout.split('\n').slice(10)]).toEqual([
    0,
    '  key 10: a key of another type',
    '  key 10000: public key',
    `    algorithm: ${ALGORITHM}`,
    `    key id: ${kid.a}`,
    '  and 9989 more, malformed or of another type',
    '',
  ]);
});

test('inspect treats "priv": null as absent', async () => {
  writeFiles({ 'null.json': JSON.stringify({ keys: [{ ...readJson('a.pub'), priv: null }] }) });
  expect((await runCli('inspect null.json')).stdout).toContain('key 1: public key\n');
});
