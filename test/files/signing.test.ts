import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { createServer } from 'node:http';
import { finished, Readable } from 'node:stream';
import * as fc from 'fast-check';
import { importPublicKey } from 'headsign';
import { keyId } from 'headsign/jose';
import { signFile, verifyFile } from 'headsign/files';
import { createPool } from 'headsign/workers';
import { describe, expect, test, vi } from 'vitest';
import {
  createPublicKeys,
  decodePart,
  encodePart,
  HYBRID_ID,
  OTHER_ID,
  createKeyPair,
} from '../jose/support.ts';
import {
  importFreshLibrary,
  concatBytes,
  computeDigest,
  expectError,
  flipBit,
  ID,
  MiB,
  createSampleBytes,
  encodeUtf8,
} from '../support/library.ts';

const alice = await createKeyPair('alice');
const bob = await createKeyPair('bob');
const carol = await createKeyPair('carol', OTHER_ID);
const DATA = createSampleBytes(3000);
const COMMENT = 'release 1.2 for Zoë';
const version1File = await signFile(alice.secretKey, [DATA]);
const version2File = await signFile(alice.secretKey, [DATA], { comment: COMMENT, hash: 'SHA-512' });

const editMembers = (file, change) => JSON.stringify({ ...JSON.parse(file), ...change });
const verifyData = (keys, signature, options) =>
  verifyFile(keys, { source: [DATA], signature, ...options });

const waitForClose = (stream) => new Promise((resolve) => finished(stream, resolve));
const createInfiniteStream = () =>
  new Readable({
    read() {
      setImmediate(() => this.push(DATA));
    },
  });
const openMissingFile = () => createReadStream(new URL('missing', import.meta.url));

describe('the file', () => {
  test('without a comment is of version 1, and has no context', async () => {
    const { sig } = JSON.parse(version1File);
    const hash = 'SHAKE256';
    expect(version1File).toBe(`${JSON.stringify({ v: 1, alg: ID, hash, kid: alice.kid, sig })}\n`);
    const request = { hash, digest: computeDigest(hash, DATA), signature: decodePart(sig) };
    expect(await alice.publicKey.verifyDigest(request)).toBe(true);
    expect(await verifyData(alice.publicKey, version1File)).toStrictEqual({ key: alice.publicKey });
    expect(JSON.parse(await signFile(alice.secretKey, [], { comment: '' })).v).toBe(1);
  });

  test('with a comment is of version 2, whose context binds the comment', async () => {
    const { sig, ...members } = JSON.parse(version2File);
    const hash = 'SHA-512';
    expect(members).toEqual({ v: 2, alg: ID, hash, kid: alice.kid, comment: COMMENT });
    const context = concatBytes('headsign file v2', computeDigest(hash, encodeUtf8(COMMENT)));
    const request = {
      hash,
      digest: computeDigest(hash, DATA),
      signature: decodePart(sig),
      context,
    };
    expect(await alice.publicKey.verifyDigest(request)).toBe(true);
    expect((await verifyData(alice.publicKey, version2File)).comment).toBe(COMMENT);
  });

  test('may be passed as bytes, as PowerShell saves it', async () => {
    const saved = Buffer.from(`\ufeff${version2File.trim()}\r\n`, 'utf16le');
    expect((await verifyData(alice.publicKey, new Uint8Array(saved).buffer)).comment).toBe(COMMENT);
  });
});

describe('a comment', () => {
  test.each(['é'.repeat(2048), ' ', '\x1b[2J\x7f\x9b\u202e\r\n"\\\0🔑\ufffd\ufeff', 'e\u0301'])(
    'round-trips through a file of printable ASCII: %#',
    async (comment) => {
      const file = await signFile(alice.secretKey, [DATA], { comment });
      expect(file).toMatch(/^[ -~]+\n$/);
      expect((await verifyData(alice.publicKey, file)).comment).toBe(comment);
    },
  );

  test.each([`${'é'.repeat(2048)}a`, 'a'.repeat(MiB), 'a\ud800', '\udc00', 7, null])(
    'that is too long or is not text is rejected: %#',
    async (comment) => {
      await expectError(signFile(alice.secretKey, [DATA], { comment }), 'INVALID_ARGUMENT');
      const verification = verifyData(alice.publicKey, editMembers(version2File, { comment }));
      expect((await expectError(verification, 'INVALID_ARGUMENT')).message).toMatch(/"comment"/);
    },
  );

  test.each([
    ['altered', editMembers(version2File, { comment: `${COMMENT}.` }), 'INVALID_SIGNATURE'],
    [
      'decomposed',
      editMembers(version2File, { comment: COMMENT.normalize('NFD') }),
      'INVALID_SIGNATURE',
    ],
    ['added', editMembers(version1File, { v: 2, comment: COMMENT }), 'INVALID_SIGNATURE'],
    ['hidden', editMembers(version2File, { v: 1 }), 'INVALID_SIGNATURE'],
    ['removed', editMembers(version2File, { comment: undefined }), 'INVALID_ARGUMENT'],
    ['emptied', editMembers(version1File, { v: 2, comment: '' }), 'INVALID_ARGUMENT'],
  ])('that is %s fails, and is not quoted', async (_, file, code) => {
    const error = await expectError(verifyData(alice.publicKey, file), code);
    expect(error.message).not.toContain('release');
  });

  test('in a file of version 1 is not returned', async () => {
    const verified = await verifyData(
      alice.publicKey,
      editMembers(version1File, { comment: COMMENT }),
    );
    expect(Object.keys(verified)).toEqual(['key']);
  });
});

describe('the key', () => {
  const allKeys = [carol, bob, alice].map(({ publicKey }) => publicKey);

  test.each([alice.kid, undefined, 'an old name', 7])('is found with the kid %s', async (kid) => {
    const onProgress = vi.fn();
    const source = Readable.from([DATA]);
    const { key } = await verifyData(allKeys, editMembers(version1File, { kid }), {
      source,
      onProgress,
    });
    expect(key).toBe(alice.publicKey);
    expect(onProgress.mock.calls).toEqual([[DATA.length]]);
  });

  test('is searched for among eight, and not among nine', async () => {
    const eight = [...(await createPublicKeys(6)), ...allKeys];
    const nine = [...eight, (await createKeyPair('dave')).publicKey];
    const fileWithoutKid = editMembers(version1File, { kid: undefined });
    expect((await verifyData(eight, fileWithoutKid)).key).toBe(alice.publicKey);
    expect((await verifyData(nine, version1File)).key).toBe(alice.publicKey);
    const source = createInfiniteStream();
    await expectError(verifyData(nine, fileWithoutKid, { source }), 'UNKNOWN_KEY');
    await waitForClose(source);
  });

  test.each([
    ['no key', [], {}, 'UNKNOWN_KEY'],
    ['no key of its algorithm', carol.publicKey, {}, 'UNKNOWN_KEY'],
    ['an unknown algorithm', allKeys, { alg: 'ML-DSA-65' }, 'UNKNOWN_KEY'],
    ['another key', bob.publicKey, {}, 'UNKNOWN_KEY'],
    ['another key and no kid', bob.publicKey, { kid: undefined }, 'INVALID_SIGNATURE'],
    ['the kid of another trusted key', allKeys, { kid: bob.kid }, 'INVALID_SIGNATURE'],
    ['the algorithm of another trusted key', allKeys, { alg: OTHER_ID }, 'INVALID_SIGNATURE'],
    ['another hash', allKeys, { hash: 'SHA-512' }, 'INVALID_SIGNATURE'],
    ['an empty signature', allKeys, { sig: '' }, 'INVALID_SIGNATURE'],
  ])('a file with %s is rejected', async (_, keys, change, code) => {
    await expectError(verifyData(keys, editMembers(version1File, change)), code);
  });

  test('that is missing is named only if its kid is safe to display', async () => {
    const getMessage = async (kid) =>
      (
        await expectError(
          verifyData(bob.publicKey, editMembers(version1File, { kid })),
          'UNKNOWN_KEY',
        )
      ).message;
    expect(await getMessage(alice.kid)).toContain(alice.kid);
    expect(await getMessage('\x1b[2J')).toMatch(/^[\w ']+$/);
  });

  test('may be from another copy of the library', async () => {
    const secretKey = await (await importFreshLibrary()).importSecretKey(alice.secretKey.toJwk());
    const file = await signFile(secretKey, [DATA], { comment: COMMENT });
    expect((await verifyData(secretKey.publicKey, file)).comment).toBe(COMMENT);
  });
});

describe('a key resolver', () => {
  test('receives the hint, and is not called for a malformed file', async () => {
    const resolver = vi.fn(async () => [bob.publicKey, alice.publicKey]);
    const source = Readable.from([DATA.subarray(0, 9), DATA.subarray(9)]);
    expect((await verifyData(resolver, version1File, { source })).key).toBe(alice.publicKey);
    await expectError(verifyData(resolver, '{'), 'INVALID_ARGUMENT');
    expect(resolver.mock.calls).toEqual([[{ alg: ID, kid: alice.kid }]]);
  });

  test('that never settles does not delay an abort', async () => {
    const source = createInfiniteStream();
    const options = { source, signal: AbortSignal.timeout(10) };
    const verification = verifyData(() => new Promise(() => {}), version1File, options);
    await expect(verification).rejects.toMatchObject({ name: 'TimeoutError' });
    await waitForClose(source);
  });
});

test('altered data is an invalid signature, not an unknown key', async () => {
  for (const data of [flipBit(DATA, 77), DATA.subarray(1), encodeUtf8('')]) {
    await expectError(
      verifyData(alice.publicKey, version2File, { source: [data] }),
      'INVALID_SIGNATURE',
    );
  }
});

test('a message signature is not a file signature', async () => {
  const sig = encodePart(await alice.secretKey.sign(DATA));
  await expectError(
    verifyData(alice.publicKey, editMembers(version1File, { sig })),
    'INVALID_SIGNATURE',
  );
});

test.each([
  [/truncated/, version1File.slice(0, 200)],
  [/inside a code fence/, `\`\`\`json\n${version1File}\`\`\``],
  [/version 4/, editMembers(version1File, { v: 4 })],
  [/a key file/, JSON.stringify(alice.secretKey.toJwk())],
  [/the limit is 4 MiB/, version1File.padEnd(4 * MiB + 1)],
  [/the text or the bytes of a \.sig file/, JSON.parse(version1File)],
  [/not a signature file/, decodePart(JSON.parse(version1File).sig)],
])('the error for a malformed file names the cause: %s', async (message, file) => {
  const error = await expectError(verifyData(alice.publicKey, file), 'INVALID_ARGUMENT');
  expect(error.message).toMatch(message);
});

test('an edited file verifies only with the comment that was signed', async () => {
  const codes = /^(INVALID_ARGUMENT|INVALID_SIGNATURE|UNKNOWN_KEY)$/;
  const edit = [fc.nat(200), fc.nat(2), fc.string({ maxLength: 2 })];
  const property = fc.asyncProperty(...edit, async (offset, removed, inserted) => {
    const file = version2File.slice(0, offset) + inserted + version2File.slice(offset + removed);
    await verifyData(alice.publicKey, file).then(
      ({ comment }) => expect(comment).toBe(COMMENT),
      ({ code }) => expect(code).toMatch(codes),
    );
  });
  await fc.assert(property, { numRuns: 200 });
});

describe.each([
  [
    'signFile',
    (source, options) => signFile(alice.secretKey, source, { comment: 'a', ...options }),
  ],
  [
    'verifyFile',
    (source, options) => verifyData(alice.publicKey, version2File, { source, ...options }),
  ],
  [
    'verifyFile with a resolver',
    (source, options) =>
      verifyData(
        async () => (
          await keyId(await importPublicKey(alice.publicKey.toJwk())),
          [alice.publicKey]
        ),
        version2File,
        { source, ...options },
      ),
  ],
])('%s', (_, call) => {
  test('stops when it is aborted', async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort('enough') };
    await expect(call([DATA, DATA], options)).rejects.toBe('enough');
  });

  test('rejects with the error of a file that cannot be opened', async () => {
    await expect(call(openMissingFile())).rejects.toMatchObject({ code: 'ENOENT' });
  });

  test('loses no output of a child that exits while WebCrypto is busy', async () => {
    const script = 'process.stdout.write(Buffer.from(process.argv[1], "base64"))';
    const child = spawn(process.execPath, ['-e', script, Buffer.from(DATA).toString('base64')]);
    const exited = once(child, 'close');
    const digest = crypto.subtle.digest.bind(crypto.subtle);
    const computeDigestAfterExit = (...args) => exited.then(() => digest(...args));
    vi.spyOn(crypto.subtle, 'digest').mockImplementation(computeDigestAfterExit);
    const onProgress = vi.fn();
    await call(child.stdout, { onProgress });
    expect(onProgress).toHaveBeenLastCalledWith(DATA.length);
  });

  test('rejects a consumed stream', async () => {
    const source = new Response(DATA).body;
    await call(source);
    await expectError(call(source), 'INVALID_ARGUMENT');
  });

  test.each([
    { context: encodeUtf8('a') },
    { hash: 'SHA-256' },
    { signal: 1 },
    { onProgress: 1 },
    { pool: 1 },
  ])('rejects the options %o', async (options) => {
    await expectError(call([DATA], options), 'INVALID_ARGUMENT');
  });

  test('needs WebCrypto', async () => {
    vi.stubGlobal('crypto', {});
    await expectError(call([DATA]), 'WEBCRYPTO_UNAVAILABLE');
  });
});

test.each([
  ['UNKNOWN_KEY', carol.publicKey, version1File],
  ['UNKNOWN_KEY', async () => [], version1File],
  ['OFFLINE', () => Promise.reject({ name: 'HeadsignError', code: 'OFFLINE' }), version1File],
  ['INVALID_ARGUMENT', alice.publicKey, '{'],
])(
  '%s is reported early, closes the source, and lets a server respond',
  async (code, key, file) => {
    for (const source of [createInfiniteStream(), openMissingFile()]) {
      await expectError(verifyData(key, file, { source }), code);
      await waitForClose(source);
    }
    const server = createServer((source, response) => {
      verifyData(key, file, { source }).catch((error) => response.end(error.code));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${server.address().port}/`;
    const response = await fetch(url, { method: 'POST', body: DATA }).finally(() => server.close());
    expect(await response.text()).toBe(code);
  },
);

test('a destroyed key leaves the source unread', async () => {
  const { secretKey } = await createKeyPair('erin');
  secretKey.destroy();
  const response = new Response(DATA);
  await expectError(signFile(secretKey, response.body), 'KEY_DESTROYED');
  expect(response.bodyUsed).toBe(false);
});

test.each([ID, HYBRID_ID])('a pool and this thread agree on the files of %s', async (id) => {
  const { secretKey, publicKey } = await createKeyPair('dave', id);
  const pool = createPool({ size: 1 });
  try {
    for (const [signing, verifying] of [
      [{ pool }, {}],
      [{}, { pool }],
    ]) {
      const file = await signFile(secretKey, new Blob([DATA]), { comment: COMMENT, ...signing });
      const { key, comment } = await verifyData([bob.publicKey, publicKey], file, verifying);
      expect([key === publicKey, comment]).toEqual([true, COMMENT]);
      await expectError(
        verifyData(key, editMembers(file, { comment: 'a' }), verifying),
        'INVALID_SIGNATURE',
      );
    }
  } finally {
    await pool.close();
  }
  await expectError(signFile(secretKey, [DATA], { pool }), 'POOL_CLOSED');
  await expectError(verifyData(alice.publicKey, version1File, { pool }), 'POOL_CLOSED');
});
