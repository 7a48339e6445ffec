// Tests accepted buffer types, invalid arguments, and synchronous reading of inputs.
import { runInNewContext } from 'node:vm';
import { generateKeyPair, importPublicKey, importSecretKey } from 'headsign';
import * as hazmat from 'headsign/hazmat';
import { describe, expect, test } from 'vitest';
import {
  computeDigest,
  concatBytes,
  createSampleBytes,
  encodeUtf8,
  expectError,
  fromHex,
  getVectors,
  ID,
  importFreshLibrary,
  MiB,
  toHex,
} from '../support/library.ts';

const { publicKey, secretKey } = await generateKeyPair(ID, { seed: createSampleBytes(32) });
const message = createSampleBytes(48, 'message');
const context = encodeUtf8('ctx!');

const fillBuffer = (buffer, bytes) => (new Uint8Array(buffer).set(bytes), buffer);
const padBuffer = (bytes) => concatBytes(createSampleBytes(8), bytes, createSampleBytes(8)).buffer;
const copyToOtherRealm = (bytes) =>
  fillBuffer(runInNewContext(`new ArrayBuffer(${bytes.length})`), bytes);
const BYTE_CONVERTERS = {
  ArrayBuffer: (bytes) => bytes.slice().buffer,
  Buffer: (bytes) => Buffer.from(bytes),
  'an offset view': (bytes) => new Uint8Array(padBuffer(bytes), 8, bytes.length),
  DataView: (bytes) => new DataView(padBuffer(bytes), 8, bytes.length),
  'a view of wider elements': (bytes) =>
    bytes.length % 4
      ? new Int8Array(padBuffer(bytes), 8, bytes.length)
      : new Float32Array(padBuffer(bytes), 8, bytes.length / 4),
  SharedArrayBuffer: (bytes) => fillBuffer(new SharedArrayBuffer(bytes.length), bytes),
  'a view of shared memory': (bytes) =>
    new Uint8Array(fillBuffer(new SharedArrayBuffer(bytes.length), bytes)),
  'a resizable buffer': (bytes) =>
    fillBuffer(new ArrayBuffer(bytes.length, { maxByteLength: MiB }), bytes),
  "another realm's buffer": copyToOtherRealm,
  "another realm's view": (bytes) =>
    runInNewContext('new Uint8Array(buffer)', { buffer: copyToOtherRealm(bytes) }),
};

test.each(Object.entries(BYTE_CONVERTERS))(
  '%s is accepted as every input',
  async (_, convertBytes) => {
    const seeded = await generateKeyPair(ID, { seed: convertBytes(createSampleBytes(32)) });
    expect(seeded.secretKey.toBytes()).toEqual(secretKey.toBytes());
    const signer = await importSecretKey(ID, convertBytes(secretKey.toBytes()));
    const verifier = await importPublicKey(ID, convertBytes(publicKey.toBytes()));

    const signature = await signer.sign(convertBytes(message), { context: convertBytes(context) });
    expect(await publicKey.verify({ message, signature, context })).toBe(true);
    expect(
      await verifier.verify({
        message: convertBytes(message),
        signature: convertBytes(signature),
        context: convertBytes(context),
      }),
    ).toBe(true);

    const digest = convertBytes(computeDigest('SHA-512', message));
    const digestSignature = await signer.signDigest({ hash: 'SHA-512', digest });
    expect(
      await verifier.verifyStream({
        source: [convertBytes(message)],
        signature: convertBytes(digestSignature),
        hash: 'SHA-512',
      }),
    ).toBe(true);
  },
);

test('returned bytes are a Uint8Array that spans its whole ArrayBuffer', async () => {
  const shared = await importSecretKey(ID, BYTE_CONVERTERS.SharedArrayBuffer(secretKey.toBytes()));
  for (const bytes of [await shared.sign(message), shared.toBytes(), shared.publicKey.toBytes()]) {
    expect(bytes.constructor).toBe(Uint8Array);
    expect(bytes.buffer).toBeInstanceOf(ArrayBuffer);
    expect(bytes.buffer.byteLength).toBe(bytes.length);
    bytes.fill(0);
  }
  expect(shared.toJwk()).toEqual(secretKey.toJwk());
});

function createDetachedView() {
  const bytes = createSampleBytes(8);
  structuredClone(bytes, { transfer: [bytes.buffer] });
  return bytes;
}

const digest = createSampleBytes(64);
const signature = createSampleBytes(100);
test.each(
  Object.entries({
    'no message': () => secretKey.sign(),
    'null as a message': () => secretKey.sign(null),
    'an array of numbers': () => secretKey.sign([1, 2]),
    'a detached view': () => secretKey.sign(createDetachedView()),
    'a detached buffer': () => secretKey.sign(createDetachedView().buffer),
    'a fake buffer': () => secretKey.sign({ [Symbol.toStringTag]: 'ArrayBuffer', byteLength: 1 }),
    'a context instead of the options': () => secretKey.sign(message, context.buffer),
    'null as the options': () => secretKey.sign(message, null),
    'a context of 256 bytes': () => secretKey.sign(message, { context: createSampleBytes(256) }),
    'a context of 256 bytes to verify': () =>
      publicKey.verify({ message, signature, context: createSampleBytes(256) }),
    'an unknown option of sign': () => secretKey.sign(message, { ctx: context }),
    'an unknown option of signStream': () => secretKey.signStream([], { digest }),
    'an unknown option of signDigest': () =>
      secretKey.signDigest({ hash: 'SHA-512', digest, message }),
    'an unknown option of verify': () => publicKey.verify({ message, signature, hash: 'SHA-512' }),
    'an unknown option of verifyDigest': () =>
      publicKey.verifyDigest({ hash: 'SHA-512', digest, signature, x: 1 }),
    'an unknown option of verifyStream': () =>
      publicKey.verifyStream({ source: [], signature, x: 1 }),
    'an unknown option of generateKeyPair': () =>
      generateKeyPair(ID, { sed: createSampleBytes(32) }),
    'an unknown option of hazmat': () =>
      hazmat.keygen(ID, createSampleBytes(32), { target: 'simd' }),
    'verify with positional arguments': () => publicKey.verify(message, signature),
    'verify without a signature': () => publicKey.verify({ message }),
    'an all-zero seed': () => generateKeyPair(ID, { seed: new Uint8Array(32) }),
    'an all-zero seed of a hybrid': () =>
      generateKeyPair(`${ID}+ed25519`, { seed: new Uint8Array(32) }),
    'a short seed': () => generateKeyPair(ID, { seed: createSampleBytes(31) }),
    'a short digest': () =>
      secretKey.signDigest({ hash: 'SHA-512', digest: createSampleBytes(32) }),
    'a digest without its hash': () => secretKey.signDigest({ digest }),
    'an unknown hash': () => secretKey.signStream([], { hash: 'SHA-256' }),
    'bytes as a source': () => secretKey.signStream(new Uint8Array(0)),
    'an object as a source': () => secretKey.signStream({}),
    'a fake signal': () => secretKey.signStream([], { signal: {} }),
    'a fake onProgress': () => secretKey.signStream([], { onProgress: true }),
    'key bytes without an id': () => importPublicKey(publicKey.toBytes()),
    'a JWK as a string': () => importSecretKey(JSON.stringify(secretKey.toJwk())),
    'a method without its key': () => secretKey.sign.call(undefined, message),
    'an unknown build': () => hazmat.keygen(ID, createSampleBytes(32), { build: 'avx2' }),
    'a short spec seed': () => hazmat.keygen(ID, createSampleBytes(31)),
    'missing coins': () => hazmat.sign(ID, secretKey.toBytes(), message),
  }),
)('%s rejects with INVALID_ARGUMENT', async (_, attempt) => {
  await expectError(attempt(), 'INVALID_ARGUMENT');
});

describe.each(['cold', 'warm'])('on a %s start, inputs are read synchronously', (start) => {
  /** Calls `makeCall` on copies of `originals`, and overwrites the copies before any await. */
  async function callAndOverwriteInputs(makeCall, ...originals) {
    const library = await importFreshLibrary();
    const key = await library.importSecretKey(secretKey.toJwk());
    const prepared = await library.hazmat.prepareSigner(key);
    if (start === 'cold') {
      // A trap discards the instance, so the next call has to instantiate the module again.
      library.hooks.check_public_key = (original, algorithm) => original(algorithm, -64);
      await expectError(library.importPublicKey(publicKey.toJwk()), 'INTERNAL');
      delete library.hooks.check_public_key;
    }
    const inputs = originals.map((bytes) => bytes.slice());
    const result = makeCall({ ...library, key, prepared }, ...inputs);
    for (const input of inputs) input.fill(0x55);
    key.destroy();
    await result;
    expect(library.instances).toHaveLength(start === 'cold' ? 2 : 1);
    return result;
  }

  test('by key generation and import', async () => {
    const pair = await callAndOverwriteInputs(
      (library, seed) => library.generateKeyPair(ID, { seed }),
      createSampleBytes(32),
    );
    expect(pair.secretKey.toJwk()).toEqual(secretKey.toJwk());
    for (const [name, key] of [
      ['importSecretKey', secretKey],
      ['importPublicKey', publicKey],
    ]) {
      const imported = await callAndOverwriteInputs(
        (library, bytes) => library[name](ID, bytes),
        key.toBytes(),
      );
      expect(imported.toJwk()).toEqual(key.toJwk());
    }
  });

  test.each(['key', 'prepared'])('by %s.sign and by verify', async (signer) => {
    const signature = await callAndOverwriteInputs(
      (library, message, context) => library[signer].sign(message, { context }),
      message,
      context,
    );
    const verifyMessage = ({ key }, message, signature, context) =>
      key.publicKey.verify({ message, signature, context });
    expect(await publicKey.verify({ message, signature, context })).toBe(true);
    expect(await callAndOverwriteInputs(verifyMessage, message, signature, context)).toBe(true);
  });

  test('by the digest and stream calls', async () => {
    const hash = 'SHAKE256';
    const digest = computeDigest(hash, message);
    const signature = await callAndOverwriteInputs(
      ({ key }, digest, context) => key.signDigest({ hash, digest, context }),
      digest,
      context,
    );
    const verifyDigest = ({ key }, digest, signature, context) =>
      key.publicKey.verifyDigest({ hash, digest, signature, context });
    const verifyStream = ({ key }, signature, context) =>
      key.publicKey.verifyStream({ source: [message], signature, context });
    expect(await callAndOverwriteInputs(verifyDigest, digest, signature, context)).toBe(true);
    expect(await callAndOverwriteInputs(verifyStream, signature, context)).toBe(true);
  });

  test('by hazmat', async () => {
    const [record] = getVectors({ id: ID, family: 'mirith' });
    const inputs = [record.secretKey, record.message, record.coins].map(fromHex);
    const signature = await callAndOverwriteInputs(
      (library, ...bytes) => library.hazmat.sign(ID, ...bytes),
      ...inputs,
    );
    expect(toHex(signature)).toBe(record.signature);
  });
});

test('1,000 concurrent calls from a cold start share one instance without mixing their data', async () => {
  const library = await importFreshLibrary();
  const outcomes = await Promise.all(
    Array.from({ length: 1000 }, async (_, i) => {
      const { publicKey, secretKey } = await library.generateKeyPair(ID);
      const message = createSampleBytes(1 + (i % 300), `message ${i}`);
      const verifiedMessage = i % 3 ? message : concatBytes(message, [0]);
      return i % 2
        ? publicKey.verify({ message: verifiedMessage, signature: await secretKey.sign(message) })
        : publicKey.verifyStream({
            source: [verifiedMessage],
            signature: await secretKey.signStream([message.subarray(0, 1), message.subarray(1)]),
          });
    }),
  );
  expect(outcomes).toEqual(outcomes.map((_, i) => i % 3 !== 0));
  expect(library.instances).toHaveLength(1);
});
