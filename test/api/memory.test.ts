// Tests memory use, the cache of expanded keys, and the number of passes over a message.
import { createHash } from 'node:crypto';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as hazmat from 'headsign/hazmat';
import { expect, test, vi } from 'vitest';
import {
  createSampleBytes,
  disableNodeHashes,
  encodeUtf8,
  expectError,
  familySets,
  flipBit,
  getModuleSizes,
  ID,
  importFreshLibrary,
  MiB,
  TAG,
} from '../support/library.ts';

const message = encodeUtf8('memory');

async function createFixture(id = ID) {
  const library = await importFreshLibrary();
  return { ...library, ...(await library.generateKeyPair(id)) };
}

async function measureLiveBytes() {
  setFlagsFromString('--expose-gc');
  for (let round = 0; round < 3; round++) {
    runInNewContext('gc')();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

test('memory use is constant over 10,000 calls, failed ones included', async () => {
  const { publicKey, secretKey, importPublicKey, getMemory, instances } = await createFixture();
  const runTenCalls = async () => {
    const signature = await secretKey.sign(message);
    const key = await importPublicKey(publicKey.toJwk());
    const results = [
      await key.verify({ message, signature }),
      await key.verify({ message, signature: flipBit(signature, 1000) }),
      await key.verifyStream({ source: [message], signature: signature.subarray(1) }),
    ];
    expect(results).toEqual([true, false, false]);
    await hazmat.prepareSigner(secretKey); // The signer is never used.
    await (await hazmat.prepareSigner(secretKey)).sign(message);
    await expectError(secretKey.sign(TAG), 'RESERVED_PREFIX');
    await expectError(importPublicKey(ID, new Uint8Array(129)), 'INVALID_KEY');
  };
  const linearMemoryBytes = getMemory().length;
  for (let i = 0; i < 50; i++) await runTenCalls();
  const liveBytes = await measureLiveBytes();
  for (let i = 0; i < 1000; i++) await runTenCalls();
  expect(instances).toHaveLength(1);
  expect(getMemory().length).toBe(linearMemoryBytes);
  expect((await measureLiveBytes()) - liveBytes).toBeLessThan(2 * MiB);
});

test.each(familySets)('linear memory does not grow over 30 new keys of $id', async ({ id }) => {
  const { generateKeyPair, getMemory, instances } = await createFixture(id);
  const before = getMemory().length;
  for (let i = 0; i < 30; i++) {
    const { publicKey, secretKey } = await generateKeyPair(id);
    const signature = await secretKey.sign(message);
    expect(await publicKey.verify({ message, signature })).toBe(true);
  }
  expect([instances.length, getMemory().length]).toEqual([1, before]);
});

/**
 * Families whose expanded key consists of constant tables, with a sample of their parameter sets.
 */
const SHARED_TABLE_SETS = {
  rainier: ['rainier4-128-n16', 'rainier3-128-n16', 'rainier4-192-n16'],
  faest: ['faest3-128f', 'faest3-em-128f', 'faest3-192f'],
};

test.each(Object.entries(SHARED_TABLE_SETS))(
  '%s expands its tables once for each parameter set',
  async (_, ids) => {
    const { generateKeyPair, importPublicKey, hooks } = await importFreshLibrary();
    hooks.expand = vi.fn((original, ...args) => original(...args));
    for (const id of [...ids, ...ids]) {
      const { publicKey, secretKey } = await generateKeyPair(id);
      const signature = await secretKey.sign(message);
      const key = await importPublicKey(publicKey.toJwk());
      expect(await key.verify({ message, signature })).toBe(true);
      // hazmat passes no expanded key, so the module derives the tables in each call.
      expect(await hazmat.verify(id, key.toBytes(), message, signature)).toBe(true);
    }
    expect(hooks.expand).toHaveBeenCalledTimes(ids.length);
  },
);

test.each(
  familySets.filter(
    (set) => !(set.family in SHARED_TABLE_SETS) && getModuleSizes(set).expanded > 0,
  ),
)('a key of $id is expanded once, and again after others have filled the cache', async (set) => {
  const { publicKey, secretKey, generateKeyPair, hooks } = await createFixture(set.id);
  hooks.expand = vi.fn((original, ...args) => original(...args));
  const signature = await secretKey.sign(message);
  expect(await publicKey.verify({ message, signature })).toBe(true);
  expect(hooks.expand).toHaveBeenCalledOnce();

  const otherKeyCount = Math.ceil((2 * MiB) / getModuleSizes(set).expanded);
  for (let i = 0; i < otherKeyCount; i++) {
    const other = await generateKeyPair(set.id);
    expect(await other.publicKey.verify({ message, signature })).toBe(false);
  }
  expect(await publicKey.verify({ message, signature })).toBe(true);
  expect(hooks.expand).toHaveBeenCalledTimes(otherKeyCount + 2);
});

test('only secretKey.sign makes a second pass over the message, to derive the coins', async () => {
  const { publicKey, secretKey, hooks } = await createFixture();
  const message = createSampleBytes(MiB);
  const prepared = await hazmat.prepareSigner(secretKey);
  const absorbed = [];
  for (const [name, lengthIndex] of Object.entries({
    hash_update: 2,
    derive_coins: 6,
    sign: 5,
    sign_prepared: 6,
    verify: 6,
  })) {
    hooks[name] = (original, ...args) => {
      if (args[lengthIndex] === MiB) absorbed.push(name);
      return original(...args);
    };
  }
  await secretKey.sign(message);
  expect(await publicKey.verify({ message, signature: await prepared.sign(message) })).toBe(true);
  expect(absorbed).toEqual(['derive_coins', 'sign', 'sign_prepared', 'verify']);
});

test('a 1 GiB stream is signed with linear memory unchanged', async () => {
  disableNodeHashes();
  const { publicKey, secretKey, getMemory, instances } = await createFixture();
  const before = getMemory().length;
  const chunks = new Array(32).fill(createSampleBytes(32 * MiB));
  const signature = await secretKey.signStream(chunks, { hash: 'SHA-512' });
  expect([instances.length, getMemory().length]).toEqual([1, before]);
  const digest = chunks.reduce((hash, chunk) => hash.update(chunk), createHash('sha512')).digest();
  expect(await publicKey.verifyDigest({ hash: 'SHA-512', digest, signature })).toBe(true);
});

test('a message over 256 MiB is rejected before any copy', async () => {
  const { publicKey, secretKey, hazmat, getMemory } = await createFixture();
  const message = new Uint8Array(256 * MiB + 1);
  const before = [getMemory().length, process.memoryUsage().arrayBuffers];
  const attempts = [
    secretKey.sign(message),
    publicKey.verify({ message, signature: createSampleBytes(9) }),
    // The scalar module is not loaded, so this call would have to copy its inputs.
    hazmat.verify(ID, publicKey.toBytes(), message, createSampleBytes(9), { build: 'scalar' }),
  ].map((attempt) => expectError(attempt, 'MESSAGE_TOO_LARGE'));
  expect(getMemory().length).toBe(before[0]);
  expect(process.memoryUsage().arrayBuffers - before[1]).toBeLessThan(MiB);
  for (const error of await Promise.all(attempts)) expect(error.message).toContain('signStream');
});

test('a message of 256 MiB is accepted, and each instance that grew is discarded', async () => {
  const { publicKey, secretKey, getMemory, instances } = await createFixture();
  const large = new Uint8Array(256 * MiB);
  const signature = await (await hazmat.prepareSigner(secretKey)).sign(large);
  const results = await Promise.all(
    [large, message].map((message) => publicKey.verify({ message, signature })),
  );
  expect(results).toEqual([true, false]);
  expect(instances).toHaveLength(3);
  expect(getMemory().length).toBeLessThan(16 * MiB);
});
