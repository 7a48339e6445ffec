// Checks the pool's results against the keys' own methods and against node:crypto.
import { expect, test } from 'vitest';
import { requireInstalled } from '../package/installed.ts';
import {
  computeDigest,
  createSampleBytes,
  encodeUtf8,
  expectError,
  familySets,
  flipBit,
  ID,
  MiB,
  TAG,
} from '../support/library.ts';
import { createObservedPool, createPool, headsign, openPool } from './support.ts';

const { publicKey, secretKey } = await headsign.generateKeyPair(ID);
const message = encodeUtf8('pooled');
const context = encodeUtf8('purpose');
const signature = await secretKey.sign(message);

test.each(familySets)('a key from the entry point of $family works', async ({ id, family }) => {
  const pool = openPool();
  const seed = createSampleBytes(32);
  const local = await requireInstalled(`headsign/${family}`).generateKeyPair(id, { seed });
  const pooled = await pool.generateKeyPair(id, { seed });
  expect(pooled.secretKey.toJwk()).toEqual(local.secretKey.toJwk());
  expect(seed).toEqual(createSampleBytes(32));

  const request = { message, signature: await pool.sign(local.secretKey, message, { context }) };
  expect(await pooled.publicKey.verify({ ...request, context })).toBe(true);
  expect(await pool.verify(local.publicKey, { ...request, context })).toBe(true);
  expect(await pool.verify(local.publicKey, request)).toBe(false);
});

test.each(['SHAKE256', 'SHA-512'])('streams and digests agree with %s', async (hash) => {
  const pool = openPool();
  for (const length of [0, 1, MiB, 2 * MiB + 77]) {
    const data = createSampleBytes(length);
    const options = { hash, context };
    const digest = computeDigest(hash, data);
    const progress = [0];
    const onProgress = (bytes) => progress.push(bytes);
    const streamed = await pool.signStream(secretKey, new Blob([data]), { ...options, onProgress });
    expect(await publicKey.verifyDigest({ ...options, digest, signature: streamed })).toBe(true);
    expect(progress.at(-1)).toBe(length);
    expect(progress).toHaveLength(1 + Math.ceil(length / MiB));

    const signed = {
      ...options,
      signature: await pool.signDigest(secretKey, { ...options, digest }),
    };
    expect(await pool.verifyDigest(publicKey, { ...signed, digest })).toBe(true);
    expect(await pool.verifyStream(publicKey, { ...signed, source: [data] })).toBe(true);
    expect(await pool.verifyStream(publicKey, { ...signed, source: [data, message] })).toBe(false);
  }
});

test('a source may yield tiny chunks in one buffer', async () => {
  const data = createSampleBytes(5000);
  function* generateSingleBytes(buffer = new Uint8Array(1)) {
    for (const byte of data) yield buffer.fill(byte);
  }
  const signed = await openPool().signStream(secretKey, generateSingleBytes());
  const digest = computeDigest('SHAKE256', data);
  expect(await publicKey.verifyDigest({ hash: 'SHAKE256', digest, signature: signed })).toBe(true);
});

test('verifyMany keeps the order over mixed keys, families and invalid signatures', async () => {
  const validItems = [];
  for (const { id } of [...familySets, { id: ID }]) {
    const pair = await headsign.generateKeyPair(id);
    const signed = await pair.secretKey.sign(message, { context });
    validItems.push({ publicKey: pair.publicKey, message, signature: signed, context });
  }
  const changes = [
    () => ({}),
    (item) => ({ signature: flipBit(item.signature, 99) }),
    () => ({ signature: new Uint8Array(0) }),
    () => ({}),
    () => ({ signature: new Uint8Array(MiB) }),
    () => ({ context: undefined }),
    () => ({ publicKey }),
  ];
  const items = Array.from({ length: 70 }, (_, i) => {
    const item = validItems[i % validItems.length];
    return { ...item, ...changes[i % 7](item) };
  });
  const { pool, workers } = createObservedPool({ size: 2 });
  const progress = [];
  const results = await pool.verifyMany(items, { onProgress: (count) => progress.push(count) });
  expect(results).toEqual(items.map((_, i) => i % 7 === 0 || i % 7 === 3));
  expect(progress.length).toBeGreaterThan(2);
  expect(progress.at(-1)).toBe(70);
  expect(workers).toHaveLength(2);
  expect(await pool.verifyMany([])).toEqual([]);
});

test('inputs are copied before a call returns, and are never transferred from the caller', async () => {
  const pool = openPool();
  const key = await headsign.importSecretKey(secretKey.toJwk());
  const request = { message: message.slice(), signature: signature.slice() };
  function* generateItemsInOneBuffer(buffer = message.slice()) {
    yield { publicKey, signature, message: buffer };
    yield { publicKey, signature, message: buffer.fill(0) };
  }
  const calls = [
    pool.sign(key, request.message).then((s) => publicKey.verify({ message, signature: s })),
    pool.verify(publicKey, request),
    pool.verifyMany([{ publicKey, ...request }]),
    pool.verifyMany(generateItemsInOneBuffer()),
  ];
  request.message.fill(0);
  request.signature.fill(0);
  key.destroy();
  expect(await Promise.all(calls)).toEqual([true, true, [true], [true, false]]);
  expect(request.signature).toHaveLength(signature.length);
  await expectError(pool.sign(key, message), 'KEY_DESTROYED');
});

test('destroy() stops a stream that is being signed', async () => {
  const key = await headsign.importSecretKey(secretKey.toJwk());
  const source = Array(4).fill(new Uint8Array(MiB));
  const onProgress = () => key.destroy();
  await expectError(openPool().signStream(key, source, { onProgress }), 'KEY_DESTROYED');
});

test("a source's or a callback's own error passes through", async () => {
  const pool = openPool();
  const error = new Error('injected callback error');
  const throwError = () => {
    throw error;
  };
  const failingStream = new ReadableStream({ pull: throwError });
  await expect(pool.signStream(secretKey, failingStream)).rejects.toBe(error);
  await expect(pool.signStream(secretKey, [message], { onProgress: throwError })).rejects.toBe(
    error,
  );
  const items = Array(40).fill({ publicKey, message, signature });
  await expect(pool.verifyMany(items, { onProgress: throwError })).rejects.toBe(error);
  expect(await pool.verify(publicKey, { message, signature })).toBe(true);
});

test('invalid arguments reject with an error code', async () => {
  const pool = openPool();
  for (const call of [
    pool.sign(publicKey, message),
    pool.sign(secretKey, 'text'),
    pool.sign(secretKey, message, { contxt: context }),
    pool.sign(secretKey, message, { signal: {} }),
    pool.signStream(secretKey, message),
    pool.verify(secretKey, { message, signature }),
    pool.verify(publicKey.toJwk(), { message, signature }),
    pool.verifyDigest(publicKey, { hash: 'SHA-512', digest: message, signature }),
    pool.verifyMany({ publicKey, message, signature }),
    pool.generateKeyPair(ID, { seed: message }),
    pool.generateKeyPair(),
  ].map((promise) => expectError(promise, 'INVALID_ARGUMENT'))) {
    await call;
  }
  const items = [
    { publicKey, message, signature },
    { publicKey, message },
  ];
  expect((await expectError(pool.verifyMany(items), 'INVALID_ARGUMENT')).message).toMatch(
    /^Item 1: /,
  );
  await expectError(pool.sign(secretKey, TAG), 'RESERVED_PREFIX');
  for (const options of [{ size: 0 }, { size: 1.5 }, { createWorker: 'a.js' }, { workers: 2 }]) {
    await expectError(() => createPool(options), 'INVALID_ARGUMENT');
  }
});
