import { statSync } from 'node:fs';
import { join } from 'node:path';
import { compactDecrypt, CompactEncrypt } from 'jose';
import { beforeAll, expect, test } from 'vitest';
import {
  DEFAULT_ALGORITHM,
  computeKeyId,
  INITIAL_FILES,
  createErrorResult,
  createWorkspace,
} from './support.ts';

const PASSPHRASE = 'corréct horse';
const createEnvironment = (HEADSIGN_PASSPHRASE = PASSPHRASE) => ({ HEADSIGN_PASSPHRASE });
const KEYGEN = 'exec "$0" keygen --out b';
const [NEW_PROMPT, CONFIRM_PROMPT] = ['New passphrase for b.key: ', 'Confirm the passphrase: '];

const workspace = createWorkspace();
let keygenResult;
beforeAll(async () => {
  keygenResult = await workspace.runOnTerminal(
    KEYGEN,
    [NEW_PROMPT, `${PASSPHRASE}\r`],
    [CONFIRM_PROMPT, `${PASSPHRASE}\r`],
  );
});

test('by default, keygen prompts twice without echo and writes an encrypted hybrid key', async () => {
  const written = `b.key: secret key of ${DEFAULT_ALGORITHM}\r\nb.pub: public key\r\n`;
  expect(keygenResult).toEqual({
    status: 0,
    screen: `${NEW_PROMPT}\r\n${CONFIRM_PROMPT}\r\n${written}`,
    modesRestored: true,
  });
  const { plaintext } = await compactDecrypt(
    workspace.readText('b.key').trim(),
    Buffer.from(PASSPHRASE),
    {
      keyManagementAlgorithms: ['PBES2-HS512+A256KW'],
      maxPBES2Count: 250_000,
    },
  );
  expect(JSON.parse(Buffer.from(plaintext))).toMatchObject(JSON.parse(workspace.readText('b.pub')));
  expect(statSync(join(workspace.directory, 'b.key')).mode & 0o777).toBe(0o600);
});

test('sign prompts once on the terminal while its standard streams are redirected', async () => {
  const line = 'cat file | "$0" sign -k b.key -o - - > x.sig 2> log';
  const prompt = 'Passphrase for b.key: ';
  // Ctrl-U, Ctrl-Z and a backspace.
  expect(
    await workspace.runOnTerminal(line, [prompt, `wrong\x15\x1a${PASSPHRASE}é\x7f\r`]),
  ).toEqual({
    status: 0,
    screen: `${prompt}\r\n`,
    modesRestored: true,
  });
  expect((await workspace.runCli('verify -k b.pub -s x.sig file')).status).toBe(0);
});

test.each([
  ['Ctrl-C', [[NEW_PROMPT, 'hunter\x03']], 'SIGINT', ''],
  [
    'Ctrl-C at the second prompt',
    [
      [NEW_PROMPT, 'hunter\r'],
      [CONFIRM_PROMPT, '\x03'],
    ],
    'SIGINT',
    '',
  ],
  ['Ctrl-D', [[NEW_PROMPT, '\x04']], 2, 'no passphrase was entered'],
  ['an empty line', [[NEW_PROMPT, '\r']], 2, 'no passphrase was entered'],
  ['two lines that differ, pasted at once', [[NEW_PROMPT, 'hunter2\rhunter3\r']], 2, 'differ'],
])('%s writes no key and restores the terminal modes', async (_, interactions, status, message) => {
  const { runOnTerminal, listFiles } = createWorkspace();
  const result = await runOnTerminal(`${KEYGEN} < /dev/null > /dev/null`, ...interactions);
  expect(result).toEqual({ status, screen: expect.stringContaining(message), modesRestored: true });
  expect(result.screen).not.toContain('hunter');
  expect(listFiles()).toEqual(INITIAL_FILES);
});

test('SIGTERM at the prompt restores the terminal modes', async () => {
  // The shell terminates the command once the terminal has stopped echoing.
  const line = `"$0" pubkey -k b.key < /dev/null > /dev/null 2>&1 &
    until stty -a | grep -q -e '-echo '; do sleep 0.1; done; kill $!; wait $!`;
  expect(await workspace.runOnTerminal(line)).toMatchObject({ status: 143, modesRestored: true });
});

test('Ctrl-C also stops the parent script', async () => {
  const line = '"$0" pubkey -k b.key; echo continued';
  const { status, screen } = await workspace.runOnTerminal(line, ['Passphrase', '\x03']);
  expect([status, screen]).toEqual(['SIGINT', 'Passphrase for b.key: \r\n']);
});

test('keygen does not prompt if its output already exists', async () => {
  expect(await workspace.runOnTerminal(KEYGEN)).toMatchObject({
    status: 2,
    screen: 'headsign: b.key: already exists; pass --force to replace it\r\n',
  });
});

test.each([
  ['keygen --out c', {}, /no terminal .* set HEADSIGN_PASSPHRASE, or pass --no-encrypt/],
  ['keygen -a faest3-128f --out c', {}, /no terminal .*--no-encrypt/],
  ['keygen --encrypt --out c', {}, /no terminal .* set HEADSIGN_PASSPHRASE/],
  ['keygen --encrypt --out c', createEnvironment(''), /HEADSIGN_PASSPHRASE is an empty string/],
  ['sign -k b.key -o c.sig file', {}, /b\.key: .*no terminal .* set HEADSIGN_PASSPHRASE/],
  [
    'sign -k b.key -o c.sig file',
    createEnvironment('x'),
    /b\.key: The passphrase is incorrect.*HEADSIGN_PASSPHRASE/,
  ],
  ['verify -k b.key file', {}, /b\.key: a secret key/],
  ['sign -k "$(cat b.key)" file', createEnvironment(), /an argument contains a secret key/],
])('with no terminal, "%s" and %j is rejected', async (line, env, message) => {
  expect(await workspace.runWithoutTerminal(`echo "${PASSPHRASE}" | "$0" ${line}`, env)).toEqual(
    createErrorResult(message),
  );
  expect(workspace.listFiles().filter((name) => name.startsWith('c.'))).toEqual([]);
});

test.each(['\n', '\r', '\r\n'])('a passphrase that ends in %j is reported', async (ending) => {
  const env = createEnvironment(PASSPHRASE + ending);
  expect(await workspace.runCli('keygen --out c', env)).toEqual(
    createErrorResult(/control character.*HEADSIGN_PASSPHRASE/),
  );
  expect(await workspace.runCli('sign -k b.key -o c.sig file', env)).toEqual(
    createErrorResult(/ends in a line ending.*HEADSIGN_PASSPHRASE/),
  );
  expect(workspace.listFiles().filter((name) => name.startsWith('c.'))).toEqual([]);
});

test('pubkey needs the passphrase, and inspect does not', async () => {
  const { runCli, runWithoutTerminal, readText } = workspace;
  expect((await runCli('pubkey -k b.key', createEnvironment())).stdout).toBe(readText('b.pub'));
  expect((await runWithoutTerminal('"$0" inspect b.key')).stdout)
    .toBe(`b.key: secret key, protected by a passphrase
  algorithm: ${DEFAULT_ALGORITHM}
  key id: ${await computeKeyId(readText('b.pub'))}
`);
});

test('with HEADSIGN_PASSPHRASE set, keygen encrypts unless --no-encrypt is passed', async () => {
  const line = '"$0" keygen -o b && "$0" keygen -e -o c && "$0" keygen --no-encrypt -o d';
  const { runWithoutTerminal, runCli } = createWorkspace();
  expect(await runWithoutTerminal(line, createEnvironment())).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect((await runCli('inspect b.key c.key d.key')).stdout.match(/^\S.*/gm)).toEqual([
    'b.key: secret key, protected by a passphrase',
    'c.key: secret key, protected by a passphrase',
    'd.key: secret key, not protected',
  ]);
});

test('a stored key whose passphrase ends in a line ending still opens', async () => {
  const { runCli, readText, writeFiles } = createWorkspace();
  const passphrase = `${PASSPHRASE}\r`;
  const header = { alg: 'PBES2-HS512+A256KW', enc: 'A256GCM', cty: 'jwk+json' };
  const encrypter = new CompactEncrypt(Buffer.from(readText('a.key'))).setProtectedHeader(header);
  writeFiles({ 'stored.key': await encrypter.encrypt(Buffer.from(passphrase)) });
  expect((await runCli('pubkey -k stored.key', createEnvironment(passphrase))).stdout).toBe(
    readText('a.pub'),
  );
});

test('inspect and sign report an A256KW key as encrypted under a CryptoKey, with no prompt', async () => {
  const { runCli, runOnTerminal, readText, writeFiles } = createWorkspace();
  const jwe = await new CompactEncrypt(Buffer.from(readText('a.key')))
    .setProtectedHeader({ alg: 'A256KW', enc: 'A256GCM' })
    .encrypt(new Uint8Array(32).fill(1));
  writeFiles({ 'wrapped.key': jwe });
  expect((await runCli('inspect wrapped.key')).stdout).toMatch(
    /^wrapped\.key: secret key, encrypted under a CryptoKey\n/,
  );
  const { status, screen } = await runOnTerminal('"$0" sign -f -k wrapped.key file');
  expect(status).toBe(2);
  expect(screen).toMatch(
    /^headsign: wrapped\.key: the key is encrypted under a CryptoKey; .*\r\n$/,
  );
});
