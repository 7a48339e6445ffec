import { createHash } from 'node:crypto';
import { getEventListeners } from 'node:events';
import { Readable } from 'node:stream';
import { sha512 } from '@noble/hashes/sha2.js';
import { shake256 } from '@noble/hashes/sha3.js';
import { generateKeyPair } from 'headsign';
import { describe, expect, test, vi } from 'vitest';
import {
  BUILDS,
  computeDigest,
  createSampleBytes,
  disableNodeHashes,
  encodeUtf8,
  expectError,
  ID,
  importFreshLibrary,
} from '../support/library.ts';

const { publicKey, secretKey } = await generateKeyPair(ID);
const data = createSampleBytes(200_000);
const createChunks = () => [
  data.slice(0, 1),
  new Uint8Array(0),
  data.slice(1, 150_000),
  data.slice(150_000),
];

describe.each(BUILDS)('the %s module', (build) => {
  test.each(['SHA-512', 'SHAKE256'])(
    "matches node:crypto's %s at every length around a block boundary",
    async (hash) => {
      vi.spyOn(WebAssembly, 'validate').mockReturnValue(build === 'simd');
      disableNodeHashes();
      const library = await importFreshLibrary();
      const key = await library.importPublicKey(publicKey.toJwk());
      expect(library.selectedBuild()).toBe(build);
      for (const length of [...Array(280).keys(), 65_535, 65_536, 65_537, data.length]) {
        const bytes = data.subarray(0, length);
        const signature = await secretKey.signDigest({ hash, digest: computeDigest(hash, bytes) });
        const splitIndex = ((length * 7) % (length + 1)) >> (length % 3);
        const source = [bytes.subarray(0, splitIndex), bytes.subarray(splitIndex)];
        expect(await key.verifyStream({ source, signature, hash }), `${length} bytes`).toBe(true);
      }
    },
  );
});

test.each([
  ['SHA-512', ['sha512', 'shake256'], ['sha512']],
  ['SHAKE256', ['sha512', 'shake256'], ['shake256']],
  ['SHAKE256', ['sha512'], []],
])(
  'with %s and the host hashes %j, createHash is called with %j',
  async (hash, availableHashes, expectedRequests) => {
    const host = { getHashes: () => availableHashes, createHash: vi.fn(createHash) };
    vi.spyOn(process, 'getBuiltinModule').mockReturnValue(host);
    const signature = await secretKey.signStream(createChunks(), { hash });
    expect(host.createHash.mock.calls.map(([name]) => name)).toEqual(expectedRequests);
    const digest = hash === 'SHA-512' ? sha512(data) : shake256(data, { dkLen: 64 });
    expect(await publicKey.verifyDigest({ hash, digest, signature })).toBe(true);
  },
);

test.each(
  Object.entries({
    'a Blob': () => new Blob(createChunks()),
    'a ReadableStream': () => Readable.toWeb(Readable.from(createChunks())),
    'a Node stream': () => Readable.from(createChunks()),
    'an array': createChunks,
    'an async generator': async function* () {
      yield* createChunks();
    },
    'a generator that reuses its buffer': function* () {
      const buffer = new Uint8Array(1000);
      for (let start = 0; start < data.length; start += 1000) {
        buffer.set(data.subarray(start, start + 1000));
        yield buffer;
      }
    },
  }),
)('%s is a source, hashed with SHAKE256 by default', async (_, openSource) => {
  const signature = await secretKey.signStream(openSource());
  const digest = computeDigest('SHAKE256', data);
  expect(await publicKey.verifyDigest({ hash: 'SHAKE256', digest, signature })).toBe(true);
  expect(await publicKey.verifyStream({ source: openSource(), signature })).toBe(true);
  expect(await publicKey.verify({ message: data, signature })).toBe(false);
});

test('a Blob is read to its end, whatever size it reports', async () => {
  const blob = Object.defineProperty(new Blob(createChunks()), 'size', { value: 10 });
  const signature = await secretKey.signStream(blob);
  expect(await publicKey.verifyStream({ source: [data], signature })).toBe(true);
});

test('the context is read synchronously', async () => {
  const context = encodeUtf8('early');
  const pending = secretKey.signStream(createChunks(), { context });
  context.fill(0);
  expect(
    await publicKey.verifyStream({
      source: [data],
      signature: await pending,
      context: encodeUtf8('early'),
    }),
  ).toBe(true);
});

test('onProgress counts the bytes read, and no listener remains on the signal', async () => {
  const onProgress = vi.fn();
  const { signal } = new AbortController();
  await secretKey.signStream(createChunks(), { onProgress, signal });
  expect(onProgress.mock.calls).toEqual([[1], [1], [150_000], [200_000]]);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

const reason = new Error('the reason');
describe.each(
  Object.entries({
    signStream: (source, options) => secretKey.signStream(source, options),
    verifyStream: (source, options) =>
      publicKey.verifyStream({ source, signature: createSampleBytes(9), ...options }),
  }),
)('%s', (_, readStream) => {
  test("passes a source's error through", async () => {
    async function* generateFailingChunks() {
      yield data;
      throw reason;
    }
    await expect(readStream(generateFailingChunks())).rejects.toBe(reason);
    const stream = new ReadableStream({ pull: (controller) => controller.error(reason) });
    await expect(readStream(stream)).rejects.toBe(reason);
    expect(stream.locked).toBe(false);
  });

  test('reads nothing once aborted', async () => {
    const openSource = vi.fn();
    await expect(
      readStream({ [Symbol.iterator]: openSource }, { signal: AbortSignal.abort(reason) }),
    ).rejects.toBe(reason);
    expect(openSource).not.toHaveBeenCalled();
  });

  test('aborts a stalled stream, cancels it and releases its lock', async () => {
    const controller = new AbortController();
    const cancel = vi.fn(() => new Promise(() => {}));
    const stream = new ReadableStream({ cancel });
    const pending = readStream(stream, { signal: controller.signal });
    setTimeout(() => controller.abort(reason));
    await expect(pending).rejects.toBe(reason);
    expect(cancel).toHaveBeenCalledWith(reason);
    expect(stream.locked).toBe(false);
  });

  test('lets a timer abort a synchronous source, and closes it', async () => {
    let chunkCount = 0;
    function* generateSynchronousChunks() {
      while (++chunkCount < 5000) yield data;
    }
    const source = generateSynchronousChunks();
    await expect(readStream(source, { signal: AbortSignal.timeout(1) })).rejects.toMatchObject({
      name: 'TimeoutError',
    });
    expect(source.next().done).toBe(true);
  });

  test('rejects a locked stream', async () => {
    const stream = new ReadableStream();
    stream.getReader();
    await expectError(readStream(stream), 'INVALID_ARGUMENT');
  });
});

test('destroying the key stops its stream', async () => {
  const key = (await generateKeyPair(ID)).secretKey;
  const onProgress = vi.fn(() => key.destroy());
  await expectError(key.signStream(createChunks(), { onProgress }), 'KEY_DESTROYED');
  expect(onProgress).toHaveBeenCalledOnce();
});
