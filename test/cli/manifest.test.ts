// Tests `sign --manifest` and `verify --manifest`, with GNU sha512sum as the reference for the
// format.
import { describe, expect, test } from 'vitest';
import { requireInstalled } from '../package/installed.ts';
import { computeKeyId, createErrorResult, createWorkspace } from './support.ts';

const SIGN = '"$0" sign -k a.key --manifest dist/SUMS';
const VERIFY = '"$0" verify -k a.pub --manifest dist/SUMS';
const TREE = { 'dist/app': 'the app', 'dist/lib/a': 'one', 'dist/lib/b': '' };
/** File names in UTF-8 byte order. The last two names sort in the opposite order in UTF-16. */
const UNUSUAL_NAMES = [
  ...[' space ', '#', '*star', '-', 'a\nb', 'a\\nb', 'caf\u00e9', 'cr\r', 'd.e', 'd/e'],
  ...['\uff21', '\u{1f600}'],
];
const UNUSUAL_TREE = Object.fromEntries(UNUSUAL_NAMES.map((name) => [`dist/${name}`, name]));

function createTree(files = TREE) {
  const workspace = createWorkspace();
  workspace.writeFiles(files);
  return workspace;
}

async function createSignedTree(files = TREE) {
  const workspace = createTree(files);
  expect(await workspace.runShell(`${SIGN} dist`)).toMatchObject({ status: 0, stderr: '' });
  return workspace;
}

async function createPemKey() {
  const { secretKey } = await requireInstalled('headsign').generateKeyPair('faest3-128f');
  return requireInstalled('headsign/pem').encodePem(secretKey);
}

/** Returns the exit status, and then `file: reason` for each failure except `FILES_FAILED`. */
async function getFailures({ runShell }, line) {
  const { status, stdout } = await runShell(`${line} --json`);
  const failures = JSON.parse(stdout).filter((r) => !r.valid && r.reason !== 'FILES_FAILED');
  return [status, ...failures.map(({ file, reason }) => `${file}: ${reason}`)];
}

describe('the format', () => {
  test('the manifest equals the output of sha512sum, which also checks it', async () => {
    const { runShell, readText } = await createSignedTree(UNUSUAL_TREE);
    const operands = UNUSUAL_NAMES.map((name) => (name === '-' ? './-' : `'${name}'`)).join(' ');
    expect(readText('dist/SUMS')).toBe((await runShell(`cd dist; sha512sum ${operands}`)).stdout);
    const { status, stdout } = await runShell('cd dist; sha512sum --strict -c SUMS');
    expect([status, stdout.match(/: OK$/gm).length]).toEqual([0, UNUSUAL_NAMES.length]);
  });

  test.each(['--text', '--binary', '--tag'])('verify reads sha512sum %s', async (flag) => {
    const workspace = createTree(UNUSUAL_TREE);
    await workspace.runShell(`(cd dist; find . -type f -exec sha512sum ${flag} {} +) > SUMS
      mv SUMS dist; "$0" sign -k a.key dist/SUMS; echo changed > 'dist/a\\nb'`);
    expect(await getFailures(workspace, `${VERIFY} dist`)).toEqual([1, 'dist/a\\nb: FILE_CHANGED']);
  });

  test.each(['../file', '/file'])('a signed entry %s has status 2', async (path) => {
    const { runShell } = createTree({ 'dist/SUMS': `${'0'.repeat(128)}  ${path}\n` });
    expect(await runShell(`"$0" sign -k a.key dist/SUMS > /dev/null; ${VERIFY}`)).toEqual(
      createErrorResult(/^headsign: dist\/SUMS: line 1: the path (has a "\.\."|is absolute)/),
    );
  });

  test('a manifest over 64 MiB is rejected', async () => {
    expect(await createTree().runShell(`truncate -s 1T dist/SUMS; ${VERIFY}`)).toEqual(
      createErrorResult(/dist\/SUMS: larger than 64 MiB/),
    );
  });
});

describe('verify', () => {
  test('a moved tree is valid, and the output has the key and the comment', async () => {
    const { runShell, readText } = createTree();
    const kid = await computeKeyId(readText('a.pub'));
    await runShell(`${SIGN} -c v1 --hash SHA-512 dist; mv dist copy`);
    expect(await runShell('cd copy; "$0" verify -k ../a.pub --manifest SUMS .')).toEqual({
      status: 0,
      stdout: `SUMS: valid\n  key: ${kid} (../a.pub)\n  comment: v1\n  files: 3 of 3 listed\n`,
      stderr: '',
    });
    const { stdout } = await runShell('"$0" verify -k a.pub --json --manifest copy/SUMS');
    expect(JSON.parse(stdout)).toEqual([
      ...['app', 'lib/a', 'lib/b'].map((path) => ({ file: `copy/${path}`, valid: true })),
      { file: 'copy/SUMS', valid: true, kid, comment: 'v1' },
    ]);
  });

  test('changed, missing, renamed and added files are named, with escapes', async () => {
    const { runShell, writeFiles } = await createSignedTree();
    writeFiles({ 'dist/app': 'the App', 'dist/.\x1b[2J\n': '', 'dist/lib/SUMS.sig': '' });
    expect(await runShell(`rm dist/lib/b; mv dist/lib/a dist/a; ${VERIFY} dist`)).toEqual({
      status: 1,
      stdout: `dist/app: CHANGED: its SHA-512 differs from the manifest
dist/lib/a: MISSING: no such file
dist/lib/b: MISSING: no such file
dist/.\\u001b[2J\\u000a: UNLISTED: it is not in the manifest
dist/a: UNLISTED: it is not in the manifest
dist/lib/SUMS.sig: UNLISTED: it is not in the manifest
dist/SUMS: FAILED: 6 of 6 files
`,
      stderr: '',
    });
  });

  test('without operands it checks the listed files only, and says so', async () => {
    const workspace = await createSignedTree();
    expect(await workspace.runShell(`touch dist/new; mkfifo dist/lib/pipe; ${VERIFY}`)).toEqual({
      status: 0,
      stdout: expect.stringMatching(/^dist\/SUMS: valid\n {2}files: 3 listed; .*added files\n$/),
      stderr: '',
    });
    expect(await getFailures(workspace, `rm dist/app; mkdir dist/app; ${VERIFY}`)).toEqual([
      1,
      'dist/app: FILE_MISSING',
    ]);
  });

  test('with operands it checks only those', async () => {
    const workspace = await createSignedTree();
    await workspace.runShell('rm -r dist/lib; touch dist/new; mkdir dist/empty; ln -s dist link');
    for (const [operands, ...expected] of [
      ['dist/app "$PWD/dist/app" link/app dist/empty/../app', 0],
      ['dist/new', 1, 'dist/new: FILE_UNLISTED'],
      ['dist/app dist/typo', 1, 'dist/typo: FILE_MISSING'],
      ['dist/lib/', 1, 'dist/lib/a: FILE_MISSING', 'dist/lib/b: FILE_MISSING'],
      ['dist/empty', 2, 'dist/SUMS: INVALID_ARGUMENT'],
      ['file', 2, 'dist/SUMS: INVALID_ARGUMENT'],
    ]) {
      expect(await getFailures(workspace, `${VERIFY} ${operands}`), operands).toEqual(expected);
    }
  });

  test('an edited manifest is not parsed', async () => {
    const workspace = await createSignedTree();
    expect(await getFailures(workspace, `echo malformed >> dist/SUMS; ${VERIFY} dist`)).toEqual([
      1,
      'dist/SUMS: INVALID_SIGNATURE',
    ]);
  });

  test('a manifest that is replaced after its first read has no effect', async () => {
    const { runShell, runWithHook, readText } = await createSignedTree();
    await runShell('cd dist; echo changed > app; sha512sum app lib/* > ../replacement');
    const hook = `const { closeSync } = fs;
      fs.closeSync = (fd) => {
        if (fs.readlinkSync('/proc/self/fd/' + fd).endsWith('/SUMS')) fs.renameSync('replacement', 'dist/SUMS');
        closeSync(fd);
      };`;
    expect(await runWithHook(hook, 'verify -k a.pub --manifest dist/SUMS')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^dist\/app: CHANGED/),
    });
    expect((await runShell('cd dist; sha512sum -c SUMS')).status, readText('dist/SUMS')).toBe(0);
  });
});

describe('names', () => {
  const [NFC, NFD] = ['\u00e9', 'e\u0301'];

  test.each([
    [NFC, NFD],
    [NFD, NFC],
  ])('a copy that changes the normalization form is valid', async (from, to) => {
    const workspace = await createSignedTree({ [`dist/${from}/${from}`]: 'content' });
    await workspace.runShell(`cd dist; mv ${from} ${to}; mv ${to}/${from} ${to}/${to}`);
    for (const operand of ['', 'dist', `dist/${from}/${to}`]) {
      expect(await getFailures(workspace, `${VERIFY} ${operand}`)).toEqual([0]);
    }
  });

  test('one file does not match two entries, and one entry does not match two files', async () => {
    const workspace = await createSignedTree({ [`dist/${NFC}`]: '', [`dist/${NFD}`]: '' });
    expect(await getFailures(workspace, `${VERIFY} dist`)).toEqual([0]);
    expect(await getFailures(workspace, `rm dist/${NFD}; ${VERIFY} dist`)).toEqual([
      1,
      `dist/${NFD}: FILE_MISSING`,
    ]);
    await workspace.runShell(`${SIGN} dist; touch dist/${NFD}`);
    expect(await getFailures(workspace, `${VERIFY} dist`)).toEqual([
      1,
      `dist/${NFD}: FILE_UNLISTED`,
    ]);
  });

  test('replacing K with KELVIN SIGN is a renaming', async () => {
    const workspace = await createSignedTree({ 'dist/K': '' });
    expect(await getFailures(workspace, `mv dist/K dist/\u212a; ${VERIFY}`)).toEqual([
      1,
      'dist/K: FILE_MISSING',
    ]);
  });

  test('a name that is not UTF-8 is reported as such', async () => {
    const { runShell } = await createSignedTree();
    await runShell(`touch "$(printf 'dist/caf\\351')"`);
    for (const line of [`${SIGN} dist`, `${SIGN} dist/*`, `${VERIFY} dist`]) {
      expect(await runShell(line)).toMatchObject({
        status: 2,
        stderr: 'headsign: dist/caf\ufffd: the name is not valid UTF-8; rename it\n',
      });
    }
  });
});

describe('special files', () => {
  test.each([
    ['mv dist/app app; ln -s ../app dist/app', 'dist/app', 'a symbolic link'],
    ['mv dist/lib lib; ln -s ../lib dist/lib', 'dist/lib', 'a symbolic link'],
    ['ln -sf /dev/zero dist/app', 'dist/app', 'a symbolic link'],
    ['rm dist/app; mkfifo dist/app', 'dist/app', 'a pipe, socket or device'],
    ['rm dist/SUMS; mkfifo dist/SUMS', 'dist/SUMS', 'a pipe, socket or device'],
    ['ln -sf ../file.sig dist/SUMS.sig', 'dist/SUMS.sig', 'a symbolic link'],
  ])('status 2 after %s', async (change, path, type) => {
    const { runShell } = await createSignedTree();
    await runShell(change);
    for (const line of [`${SIGN} dist/*`, VERIFY, `${VERIFY} dist`]) {
      expect(await runShell(line), line).toMatchObject({
        status: 2,
        stderr: `headsign: ${path}: is ${type}; --manifest accepts only regular files\n`,
      });
    }
  });

  test('an unreadable directory is an error, and is not treated as empty', async () => {
    const { runWithHook } = await createSignedTree();
    const hook = `const { opendirSync } = fs;
      fs.opendirSync = (path, options) => {
        if (path.endsWith('/lib')) throw Object.assign(new Error(), { code: 'EACCES', errno: -13 });
        return opendirSync(path, options);
      };`;
    for (const command of ['sign -k a.key', 'verify -k a.pub']) {
      expect(await runWithHook(hook, `${command} --manifest dist/SUMS dist`)).toMatchObject({
        status: 2,
        stderr: 'headsign: dist/lib: permission denied\n',
      });
    }
  });

  test('a link in an operand does not substitute another listed file', async () => {
    const workspace = await createSignedTree({ 'dist/new/app': 'new', 'dist/old/app': 'old' });
    const line = `rm -r dist/new; ln -s old dist/new; ${VERIFY} dist/new/app`;
    expect(await getFailures(workspace, line)).toEqual([2, 'dist/new: INVALID_ARGUMENT']);
  });

  test.each([
    ['mkfifo dist/app', /dist\/app: is a pipe/],
    ['ln -s ../file dist/app', /dist\/app: too many symbolic links/],
  ])('status 2 after %s between listing and opening', async (command, message) => {
    const hook = `const { openSync } = fs;
      fs.openSync = (path, ...rest) => {
        if (String(path).endsWith('dist/app')) require('node:child_process').execSync('rm dist/app; ${command}');
        return openSync(path, ...rest);
      };`;
    expect(await createTree().runWithHook(hook, 'sign -k a.key --manifest dist/SUMS dist')).toEqual(
      createErrorResult(message),
    );
  });
});

describe('sign', () => {
  test('signing again, with a glob or overlapping operands, writes the same manifest', async () => {
    const { runShell, readText } = await createSignedTree();
    const manifest = readText('dist/SUMS');
    for (const operands of ['dist/*', 'dist/lib dist ./dist/app']) {
      expect(await runShell(`${SIGN} ${operands}`)).toEqual({
        status: 0,
        stdout: 'dist/SUMS: written\n  files: 3\ndist/SUMS.sig: written\n',
        stderr: '',
      });
      expect(readText('dist/SUMS')).toBe(manifest);
    }
    expect((await runShell(`${VERIFY} dist/*`)).status).toBe(0);
  });

  test('an unsigned manifest or that of another key requires --force', async () => {
    const { runShell } = await createSignedTree();
    const signWithOtherKey = '"$0" sign -k b.key --manifest dist/SUMS dist';
    await runShell('"$0" keygen --no-encrypt --out b');
    expect(await runShell(signWithOtherKey)).toEqual(
      createErrorResult(/with the key id [\w-]{43}; expected [\w-]{43}; pass --force/),
    );
    expect(await runShell(`rm dist/SUMS.sig; ${signWithOtherKey}`)).toEqual(
      createErrorResult(/without a signature; pass --force/),
    );
    expect((await runShell(`${signWithOtherKey} --force`)).status).toBe(0);
  });

  test('a forgotten PATH does not replace the first file of a glob, even with --force', async () => {
    const { runShell, readText } = createTree();
    expect(await runShell('"$0" sign -k a.key --force --manifest dist/*')).toEqual(
      createErrorResult(/dist\/app: exists and is not a manifest/),
    );
    expect(readText('dist/app')).toBe(TREE['dist/app']);
  });

  test.each([
    ['its file', 'mv a.key dist/key', 'dist/key'],
    ['a copy', 'cp a.key dist/key', 'env:KEY'],
    ['a protected copy', '"$0" keygen --out b; cp b.key dist/key', 'b.key'],
    ['a PEM copy', 'cp key.pem dist/key', 'key.pem'],
  ])('a tree with the signing key as %s is rejected', async (_, setup, key) => {
    const { runShell, readText } = createTree({ ...TREE, 'key.pem': await createPemKey() });
    const env = { KEY: readText('a.key'), HEADSIGN_PASSPHRASE: 'passphrase' };
    await runShell(setup, env);
    expect(await runShell(`"$0" sign -k ${key} --manifest dist/SUMS dist`, env)).toEqual(
      createErrorResult(/^headsign: dist\/key: is the signing key/),
    );
    expect((await runShell('ls dist')).stdout).toBe('app\nkey\nlib\n');
  });

  test('the public key and other secret keys are listed', async () => {
    const { runShell } = createTree({ ...TREE, 'dist/key.pem': await createPemKey() });
    const line = `cp a.pub dist; "$0" keygen --no-encrypt --out dist/fixture; ${SIGN} dist`;
    expect((await runShell(line)).stdout).toContain('files: 7\n');
  });
});

test.each([
  ['"$0" sign -k a.key dist/l*', /dist\/lib: is a directory.*--manifest/],
  ['"$0" verify -k a.pub dist/l*', /dist\/lib: is a directory.*--manifest/],
  [SIGN, /expected at least one FILE/],
  [`${SIGN} dist dist/typo`, /dist\/typo: no such file/],
  [`${SIGN} dist/../file`, /file: is outside the manifest's directory/],
  [`mkdir dist/empty; ${SIGN} dist/empty`, /the operands contain no file/],
  [`${SIGN} --out x dist`, /--manifest cannot be combined with --out/],
  [`${VERIFY} --raw`, /--manifest cannot be combined with --raw/],
  ['"$0" verify -k a.pub --manifest -', /--manifest must be the path of a regular file/],
  ['"$0" sign -k a.key --manifest dist dist', /dist: is a directory; expected a file\n/],
])('%s reports the cause', async (line, message) => {
  expect(await createTree().runShell(line)).toEqual(createErrorResult(message));
});

test('progress is displayed only on a terminal, and is erased before the result', async () => {
  const { runOnTerminal, runShell } = createTree({
    ...TREE,
    'clock.cjs': 'let time = 0; performance.now = () => (time += 1000);',
  });
  for (const line of [SIGN, VERIFY]) {
    const command = `NODE_OPTIONS='--require ./clock.cjs' ${line} dist`;
    const { screen } = await runOnTerminal(command);
    expect(screen).toContain('\r\x1b[Kfile 3 of 3, 0 MiB\r\x1b[Kdist/SUMS: ');
    expect(await runShell(command)).toMatchObject({ status: 0, stderr: '' });
  }
});

test('both commands work under node --permission', async () => {
  const node = 'node --permission --allow-fs-read="$PWD/../.." --allow-fs-write="$PWD/dist"';
  const result = await createTree().runShell(`${node} ${SIGN} dist && ${node} ${VERIFY} dist`);
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining('3 of 3 listed') });
});
