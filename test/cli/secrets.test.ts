// A secret that is passed as an argument is neither printed nor written anywhere.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { requireInstalled } from '../package/installed.ts';
import { readAllFiles, createErrorResult, createWorkspace } from './support.ts';

const text = createWorkspace().readText('a.key').trim();
const jwk = JSON.parse(text);
const bytes = Buffer.from(jwk.priv, 'base64url');

/** Command lines for every argument that an error may quote. `@` is replaced with the secret. */
const TEMPLATES = [
  '@',
  'help @',
  'sign --@ file',
  'sign --key @ file',
  'sign --key=@ file',
  'sign --key a.key @',
  'sign --key a.key --out nowhere/@ file',
  'verify --key @ file',
  'verify --key a.pub @',
  'verify --key a.pub --signature @ file',
  'keygen --out nowhere/@',
  'keygen --out b --algorithm @',
  'verify --json --key a.pub @',
  'verify --key env:@ file',
  'pubkey --key @',
  'inspect @',
  'kat --algorithm @',
  'kat --check @',
  'list @',
  'bench @',
  'sign --key a.key --hash @ file',
  'sign --key a.key --raw=@ file',
  'pubkey --key a.pub --format @',
  'pubkey @',
  'keygen @',
  'kat @',
  'kat --algorithm mirith-Ia-fast --count @',
];

async function expectRejectedWithoutLeak(args, secret) {
  const workspace = createWorkspace();
  const before = readAllFiles(workspace);
  const { status, stdout, stderr } = await workspace.runCli(args);
  expect(status).toBe(2);
  expect(stdout + stderr).not.toContain(secret.slice(4, 16));
  expect(readAllFiles(workspace)).toEqual(before);
  return stderr;
}

const fillTemplate = (template, secret) =>
  template.split(' ').map((arg) => arg.replace('@', secret));

test.each(TEMPLATES)('the raw secret is not printed in "%s"', async (template) => {
  // This value has the length of the shortest encoded secret key.
  const secret = 'q3Zk_0vXb7LmT9aw-Hc2RfYd5sNe8UgJ1oPi4KxWt6E';
  expect(await expectRejectedWithoutLeak(fillTemplate(template, secret), secret)).toMatch(
    /^headsign: /,
  );
});

test.each([
  ['as hex', bytes.toString('hex')],
  ['as base64', bytes.toString('base64')],
  ['as a file in base64', Buffer.from(text).toString('base64')],
])('a key %s is not printed', async (_, secret) => {
  expect(await expectRejectedWithoutLeak(['sign', '--key', secret, 'file'], secret)).toContain(
    'not shown',
  );
});

test.each([
  ['as --key', ['sign', '--key', text, 'file']],
  ['as the command', [text]],
  ['as a comment', ['sign', '-k', 'a.key', '--comment', text, 'file']],
  ['as the name of an output', ['keygen', '--out', `{"priv":"${jwk.priv}"}`]],
  ['split at spaces', ['sign', '-k', 'a.key', ...JSON.stringify(jwk, null, 2).split(/\s+/)]],
  ['without its quotes', ['sign', '--key', text.replaceAll('"', ''), 'file']],
  ['as a JSON string', ['verify', '--key', JSON.stringify(text), 'file']],
])('a key file %s is rejected, with the safe forms of --key', async (_, args) => {
  expect(await expectRejectedWithoutLeak(args, jwk.priv)).toMatch(
    /contains a secret key.*--key env:NAME/,
  );
});

test.each(['--comment', '--name', '--out'])(
  'the raw secret in use is not published by %s',
  async (name) => {
    const args = ['sign', '-k', 'a.key', `${name}=${jwk.priv}`, 'file'];
    expect(await expectRejectedWithoutLeak(args, jwk.priv)).toMatch(
      /an argument contains the secret of this key/,
    );
  },
);

async function createPemWorkspace(id) {
  const { publicKey, secretKey } = await requireInstalled('headsign').generateKeyPair(id);
  const { encodePem } = requireInstalled('headsign/pem');
  const workspace = createWorkspace();
  workspace.writeFiles({ 'secret.pem': encodePem(secretKey), 'public.pem': encodePem(publicKey) });
  return workspace;
}

// In PKCS#8, these keys start at offsets 25 and 20, neither of which begins a 3-byte base64 group.
test.each(['faest3-128f', 'mqom3-cat1-gf2-shorter-ct'])(
  'the PEM body of the %s key in use is not published',
  async (id) => {
    const workspace = await createPemWorkspace(id);
    const before = readAllFiles(workspace);
    const body = 'grep -v -- ----- secret.pem';
    for (const comment of [`"$(${body} | tr -d '\\n')"`, `"$(${body})"`, `$(${body})`]) {
      expect(await workspace.runShell(`"$0" sign -f -k secret.pem -c ${comment} file`)).toEqual(
        createErrorResult(
          /^headsign: secret\.pem: an argument contains the secret of this key; remove that argument\n$/,
        ),
      );
    }
    expect(readAllFiles(workspace)).toEqual(before);
    const line = '"$0" sign -f -k secret.pem -c "$(grep -v -- ----- public.pem)" file';
    expect((await workspace.runShell(line)).status).toBe(0);
  },
);

test('--key accepts the text of a public PEM key, and rejects a secret one without printing it', async () => {
  const { runShell, readText } = await createPemWorkspace('faest3-128f');
  await runShell('"$0" sign -f -k secret.pem file');
  expect(await runShell('"$0" verify --key "$(cat public.pem)" file')).toEqual({
    status: 0,
    stdout: 'file: valid\n',
    stderr: '',
  });
  const secret = readText('secret.pem').split('\n')[1].slice(48, 56);
  for (const command of ['sign -f', 'verify']) {
    for (const key of ['"$(cat secret.pem)"', `"$(sed '/-/!s/.\\{8\\}/& /g' secret.pem)"`]) {
      const result = await runShell(`"$0" ${command} --key ${key} file`);
      expect(result).toEqual(createErrorResult(/a secret key|the secret of this key/));
      expect(result.stderr).not.toContain(secret);
    }
  }
});

test('the passphrase is not printed', async () => {
  const line = 'export HEADSIGN_PASSPHRASE=hunter2; "$0" sign -k a.key hunter2';
  expect(await createWorkspace().runShell(line)).toEqual(
    createErrorResult(/^headsign: \[not shown[^2]*$/),
  );
});

test('long file names are not redacted', async () => {
  const { runCli, writeFiles } = createWorkspace();
  const digest = 'ab12'.repeat(16);
  const directory = 'Users/Someone/Documents/Projects/Release2026';
  const missing = [`${directory}/app`, 'a-long-name-of-a-release-for-x86-64-unknown-linux-gnu.tgz'];
  writeFiles({ [digest]: '', [`${directory}/other`]: '' });
  const { stderr } = await runCli(['verify', '-k', 'a.pub', digest, ...missing]);
  expect(stderr).toBe(
    [`${digest}.sig`, ...missing]
      .map((name) => `headsign: ${name}: no such file or directory\n`)
      .join(''),
  );
});

test.each([
  'keygen --no-encrypt --out b',
  'keygen --out b',
  'sign --key a.key file',
  'sign --key env:KEY --out copy.key file',
  'pubkey --key a.key',
  'inspect a.key',
  'kat --check a.key',
])('"%s" leaves no secret in the shared Buffer pool', async (line) => {
  const workspace = createWorkspace();
  workspace.writeFiles({ 'copy.key': text });
  // A large `Buffer.poolSize` prevents a second pool allocation. Finding 'pool marker' in the saved
  // file confirms that `pool` is still the active pool.
  const hook = `Buffer.poolSize = 16 << 20;
    const pool = Buffer.allocUnsafe(1 << 20).buffer;
    process.on('exit', () => {
      Buffer.from('pool ' + 'marker');
      fs.writeFileSync('pool', new Uint8Array(pool));
    });`;
  const passphrase = 'correct horse battery';
  await workspace.runWithHook(hook, line, { KEY: text, HEADSIGN_PASSPHRASE: passphrase });
  const pool = readFileSync(`${workspace.directory}/pool`);
  const { priv } = line.includes('--no-encrypt') ? JSON.parse(workspace.readText('b.key')) : jwk;
  const needles = ['pool marker', priv, Buffer.from(priv, 'base64url'), passphrase];
  expect(needles.map((needle) => pool.includes(needle))).toEqual([true, false, false, false]);
});
