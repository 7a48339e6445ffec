import { webcrypto } from 'node:crypto';
import { algorithms, generateKeyPair, importPublicKey, importSecretKey } from 'headsign';
import * as hazmat from 'headsign/hazmat';
import { describe, expect, test, vi } from 'vitest';
import { composeHybrid } from '../support/hybrid.ts';
import {
  allSets,
  computeDigest,
  computeShake256,
  concatBytes,
  createSampleBytes,
  encodeUtf8,
  expectError,
  familySets,
  flipBit,
  fromHex,
  ID,
  importFreshLibrary,
  TAG,
  toHex,
} from '../support/library.ts';
import edgeCases from '../vectors/ed25519-edge-cases.json';

const HYBRID = `${ID}+ed25519`;
const seed = createSampleBytes(32);
const message = encodeUtf8('hybrid');
const context = encodeUtf8('purpose');
const composed = await composeHybrid(ID, seed);
const { publicKey, secretKey } = await generateKeyPair(HYBRID, { seed });
const signature = await secretKey.sign(message);

test('every algorithm has a hybrid row, which is not enumerable', () => {
  expect(Object.keys(algorithms).filter((id) => id.includes('+'))).toEqual([]);
  for (const postQuantum of allSets) {
    const row = algorithms[`${postQuantum.id}+ed25519`];
    expect(Object.isFrozen(row)).toBe(true);
    expect(row).toEqual({
      ...postQuantum,
      id: `${postQuantum.id}+ed25519`,
      deterministic: false,
      publicKeyBytes: postQuantum.publicKeyBytes + 32,
      secretKeyBytes: postQuantum.secretKeyBytes + 32,
      maxSignatureBytes: postQuantum.maxSignatureBytes + 64,
    });
  }
});

test.each(familySets)("in $family's entry point, a hybrid is the composition", async (set) => {
  const entry = await import(`../../src/entries/${set.family}.ts`);
  const expected = await composeHybrid(set.id, seed);
  const pair = await entry.generateKeyPair(expected.id, { seed });
  expect(pair.secretKey.toBytes()).toEqual(expected.secretKey);
  expect(pair.publicKey.toBytes()).toEqual(expected.publicKey);
  expect([pair.secretKey.algorithm, pair.publicKey.algorithm]).toEqual([expected.id, expected.id]);

  const signer = await entry.importSecretKey(pair.secretKey.toJwk());
  const verifier = await entry.importPublicKey(expected.id, expected.publicKey);
  expect(await expected.verify({ message }, await signer.sign(message))).toBe(true);
  const expectedSignature = await expected.sign({ message });
  expect(await verifier.verify({ message, signature: expectedSignature })).toBe(true);
});

test("with the same coins, the signature is the composition's byte for byte", async () => {
  vi.spyOn(crypto, 'getRandomValues').mockImplementation((array) => array.fill(7));
  const input = { message, context };
  expect(await secretKey.sign(message, { context })).toEqual(await composed.sign(input));
  expect(await secretKey.signStream([message], { context })).toEqual(
    await composed.sign({ ...input, hash: 'SHAKE256' }),
  );
});

test.each([0, 8192, 8193, 300_000])(
  'signs and verifies %i bytes with a context',
  async (length) => {
    const input = { message: createSampleBytes(length), context: createSampleBytes(255) };
    const options = { context: input.context };
    const prepared = await hazmat.prepareSigner(secretKey);
    for (const signer of [secretKey, prepared]) {
      expect(await composed.verify(input, await signer.sign(input.message, options))).toBe(true);
    }
    await expectError(prepared.sign(message), 'ALREADY_USED');
    const request = { ...input, signature: await composed.sign(input) };
    expect(await publicKey.verify(request)).toBe(true);
    expect(await publicKey.verify({ ...request, context })).toBe(false);
  },
);

test('a message with the reserved prefix is accepted, because a hybrid signs its hash', async () => {
  expect(await composed.verify({ message: TAG }, await secretKey.sign(TAG))).toBe(true);
});

test.each(['SHAKE256', 'SHA-512'])(
  'signs and verifies streams and digests with %s',
  async (hash) => {
    const input = { message, context, hash };
    const digest = computeDigest(hash, message);
    for (const actual of [
      await secretKey.signStream([message], { context, hash }),
      await secretKey.signDigest({ context, hash, digest }),
    ]) {
      expect(await composed.verify(input, actual)).toBe(true);
    }
    const request = { context, hash, signature: await composed.sign(input) };
    expect(await publicKey.verifyStream({ ...request, source: [message] })).toBe(true);
    expect(await publicKey.verifyDigest({ ...request, digest })).toBe(true);
    expect(await publicKey.verify({ message, context, signature: request.signature })).toBe(false);
    expect(await publicKey.verifyStream({ source: [message], hash, signature })).toBe(false);
  },
);

test('verify requires both components, in order, for the same key and message', async () => {
  const splitComponents = (bytes) => [bytes.subarray(0, -64), bytes.subarray(-64)];
  const [first, second] = splitComponents(signature);
  const otherKeyComponents = splitComponents(
    await (await generateKeyPair(HYBRID)).secretKey.sign(message),
  );
  const otherMessageComponents = splitComponents(await secretKey.sign(context));
  expect(await publicKey.verify({ message, signature: concatBytes(first, second) })).toBe(true);
  for (const [name, invalidParts] of Object.entries({
    nothing: [],
    'the post-quantum component': [first],
    'the Ed25519 component': [second],
    'swapped components': [second, first],
    'zeros for Ed25519': [first, new Uint8Array(64)],
    'a byte between': [first, [0], second],
    'a byte after': [first, second, [0]],
    'an altered post-quantum component': [flipBit(first, 9), second],
    'an altered R': [first, flipBit(second, 9)],
    'an altered S': [first, flipBit(second, 300)],
    "another key's post-quantum component": [otherKeyComponents[0], second],
    "another key's Ed25519 component": [first, otherKeyComponents[1]],
    "another message's post-quantum component": [otherMessageComponents[0], second],
    "another message's Ed25519 component": [first, otherMessageComponents[1]],
  })) {
    expect(await publicKey.verify({ message, signature: concatBytes(...invalidParts) }), name).toBe(
      false,
    );
  }
  expect(await composed.postQuantum.publicKey.verify({ message, signature: first })).toBe(false);
});

describe("Ed25519's edge cases", async () => {
  const pair = await generateKeyPair(edgeCases.id, { seed: fromHex(edgeCases.seed) });
  const signed = fromHex(edgeCases.message);
  const postQuantumSignature = (await pair.secretKey.sign(signed)).subarray(0, -64);
  const importPoint = (point) =>
    importPublicKey(
      edgeCases.id,
      concatBytes(pair.publicKey.toBytes().subarray(0, -32), fromHex(point)),
    );

  test('the seed of the vectors yields their Ed25519 point', async () => {
    expect((await importPoint(edgeCases.point)).toJwk()).toEqual(pair.publicKey.toJwk());
  });

  test.each(edgeCases.publicKeys)('a public key is rejected: $comment', async ({ point }) => {
    expect((await expectError(importPoint(point), 'INVALID_KEY')).message).toContain('Ed25519');
  });

  test.each(edgeCases.signatures)(
    '$comment: $valid',
    async ({ comment, half: ed25519Signature, valid }) => {
      const request = {
        message: signed,
        signature: concatBytes(postQuantumSignature, fromHex(ed25519Signature)),
      };
      expect(await pair.publicKey.verify(request)).toBe(valid);
      // The result does not depend on the runtime, except that every runtime rejects an R off the curve.
      vi.spyOn(crypto.subtle, 'verify').mockResolvedValue(!comment.includes('not on the curve'));
      expect(await pair.publicKey.verify(request)).toBe(valid);
    },
  );

  test('every point that WebCrypto generates is accepted', async () => {
    for (let i = 0; i < 100; i++) {
      const { publicKey } = await crypto.subtle.generateKey('Ed25519', true, ['sign', 'verify']);
      const point = toHex(await crypto.subtle.exportKey('raw', publicKey));
      expect(toHex((await importPoint(point)).toBytes().subarray(-32))).toBe(point);
    }
  });
});

test('a key is rejected if either component is invalid or missing', async () => {
  const jwk = secretKey.toJwk();
  const bits = 8 * composed.secretKey.length;
  const priv = Buffer.from(flipBit(composed.secretKey, bits - 1)).toString('base64url');
  for (const attempt of [
    () => importSecretKey({ ...jwk, priv }),
    () => importSecretKey(HYBRID, flipBit(composed.secretKey, 0)),
    () => importSecretKey(HYBRID, composed.postQuantum.secretKey.toBytes()),
    () => importSecretKey(HYBRID, composed.secretKey.slice().fill(0, -32)),
    () => importSecretKey(HYBRID, composed.secretKey.slice().fill(0, 0, -32)),
    () => importSecretKey(ID, jwk),
    () => importPublicKey(HYBRID, composed.publicKey.slice().fill(0, 0, -32)),
    () => importPublicKey(HYBRID, composed.postQuantum.publicKey.toJwk()),
    () => importPublicKey(ID, composed.publicKey),
  ]) {
    await expectError(attempt, 'INVALID_KEY');
  }
});

test('hazmat has no hybrids', async () => {
  const error = await expectError(hazmat.keygen(HYBRID, seed), 'UNKNOWN_ALGORITHM');
  expect(error.message).toContain('hybrid');
});

test.each([9, 99_999])(
  'a message of %i bytes is read synchronously, and destroy() does not affect the call',
  async (length) => {
    const key = await importSecretKey(secretKey.toJwk());
    const input = { message: createSampleBytes(length), context };
    const request = {
      message: createSampleBytes(length),
      context: context.slice(),
      signature: await composed.sign(input),
    };
    const prepared = await hazmat.prepareSigner(key);
    const calls = [
      key.publicKey.verify(request),
      ...[key, prepared].map((signer) =>
        signer
          .sign(request.message, { context: request.context })
          .then((actual) => composed.verify(input, actual)),
      ),
    ];
    for (const input of Object.values(request)) input.fill(0);
    key.destroy();
    expect(await Promise.all(calls)).toEqual([true, true, true]);
    await expectError(key.sign(message), 'KEY_DESTROYED');
    await expectError(key.signStream([message]), 'KEY_DESTROYED');
  },
);

test("no seed remains in linear memory or in the library's arrays", async () => {
  const library = await importFreshLibrary();
  const seeds = computeShake256(64, 'headsign hybrid', [HYBRID.length], HYBRID, seed);
  const secrets = [seed, seeds.slice(0, 32), seeds.slice(32), composed.secretKey.slice(0, 16)];
  const arrays = [];
  const construct = (type, args) => arrays[arrays.push(new type(...args)) - 1];
  vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));
  const pair = await library.generateKeyPair(HYBRID, { seed });
  await pair.secretKey.sign(message);
  await (await library.hazmat.prepareSigner(pair.secretKey)).sign(message);
  vi.unstubAllGlobals();
  const findArraysWithSecret = () =>
    [library.getMemory(), ...arrays.filter(({ buffer }) => buffer !== seed.buffer)].filter(
      (array) => secrets.some((secret) => Buffer.from(array).includes(secret)),
    );
  expect(new Set(findArraysWithSecret().map(({ buffer }) => buffer.byteLength))).toEqual(
    new Set([145 + 32]),
  );
  pair.secretKey.destroy();
  expect(findArraysWithSecret()).toEqual([]);
});

test.each([
  [
    'crypto.subtle',
    /https/,
    () => vi.stubGlobal('crypto', { getRandomValues: (array) => webcrypto.getRandomValues(array) }),
  ],
  [
    'Ed25519',
    /Ed25519.*Unrecognized/,
    () => {
      for (const name of ['importKey', 'sign', 'verify']) {
        vi.spyOn(crypto.subtle, name).mockRejectedValue(
          new DOMException('Unrecognized name', 'NotSupportedError'),
        );
      }
    },
  ],
])('without %s, a hybrid rejects and a non-hybrid key works', async (_, cause, removeFeature) => {
  removeFeature();
  for (const attempt of [
    () => generateKeyPair(HYBRID),
    () => importPublicKey(publicKey.toJwk()),
    () => importSecretKey(secretKey.toJwk()),
    () => secretKey.sign(message),
    () => publicKey.verify({ message, signature }),
  ]) {
    expect((await expectError(attempt, 'WEBCRYPTO_UNAVAILABLE')).message).toMatch(cause);
  }
  const postQuantum = await generateKeyPair(ID);
  const actual = await postQuantum.secretKey.sign(message);
  expect(await postQuantum.publicKey.verify({ message, signature: actual })).toBe(true);
});
