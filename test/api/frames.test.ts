// Tests the signed bytes (frames) and the derivation of the coins.
import { generateKeyPair } from 'headsign';
import * as hazmat from 'headsign/hazmat';
import { describe, expect, test } from 'vitest';
import {
  buildDigestFrame,
  buildMessageFrame,
  computeDigest,
  concatBytes,
  createSampleBytes,
  deriveCoins,
  encodeUtf8,
  expectError,
  familySets,
  getModuleSizes,
  ID,
  stubRandom,
  TAG,
  toHex,
} from '../support/library.ts';

const message = encodeUtf8('frames');
const empty = new Uint8Array(0);
const context = encodeUtf8('purpose');

describe.each(familySets)('$id', (set) => {
  const modes = [
    ['no context', message, (key) => key.sign(message)],
    ['an empty context', message, (key) => key.sign(message, { context: empty })],
    ['an empty message', empty, (key) => key.sign(empty)],
    ['a context', buildMessageFrame(context, message), (key) => key.sign(message, { context })],
    [
      'the longest context',
      buildMessageFrame(createSampleBytes(255), empty),
      (key) => key.sign(empty, { context: createSampleBytes(255) }),
    ],
    [
      'a digest',
      buildDigestFrame(empty, 'SHA-512', createSampleBytes(64)),
      (key) => key.signDigest({ hash: 'SHA-512', digest: createSampleBytes(64) }),
    ],
    [
      'a stream',
      buildDigestFrame(context, 'SHAKE256', computeDigest('SHAKE256', message)),
      (key) => key.signStream([message], { context }),
    ],
  ];

  test.each(modes)(
    'with %s, signs the documented bytes with the documented coins',
    async (_, signed, sign) => {
      const { secretKey } = await generateKeyPair(set.id);
      const randomBytes = createSampleBytes(32, 'fresh');
      stubRandom(() => randomBytes);
      const bytes = secretKey.toBytes();
      const coins = deriveCoins(
        set,
        getModuleSizes(set).coins,
        'headsign coins',
        bytes,
        randomBytes,
        signed,
      );
      expect(toHex(await sign(secretKey))).toBe(
        toHex(await hazmat.sign(set.id, bytes, signed, coins)),
      );
    },
  );
});

const { publicKey, secretKey } = await generateKeyPair(ID);

test('no signature verifies in another mode or context', async () => {
  const data = createSampleBytes(64);
  const modes = [empty, context, concatBytes(context, [0])].flatMap((context) => [
    {
      sign: () => secretKey.sign(data, { context }),
      verify: (signature) => publicKey.verify({ message: data, signature, context }),
    },
    ...['SHA-512', 'SHAKE256'].flatMap((hash) => [
      {
        sign: () => secretKey.signDigest({ hash, digest: data, context }),
        verify: (signature) => publicKey.verifyDigest({ hash, digest: data, signature, context }),
      },
      {
        sign: () => secretKey.signStream([data], { hash, context }),
        verify: (signature) => publicKey.verifyStream({ source: [data], hash, signature, context }),
      },
    ]),
  ]);
  for (const signer of modes) {
    const signature = await signer.sign();
    const results = await Promise.all(modes.map((mode) => mode.verify(signature)));
    expect(results).toEqual(modes.map((mode) => mode === signer));
  }
});

test('bytes cannot move between the context and the message', async () => {
  const signature = await secretKey.sign(encodeUtf8('bc'), { context: encodeUtf8('a') });
  expect(
    await publicKey.verify({ message: encodeUtf8('bc'), context: encodeUtf8('a'), signature }),
  ).toBe(true);
  expect(
    await publicKey.verify({ message: encodeUtf8('c'), context: encodeUtf8('ab'), signature }),
  ).toBe(false);
});

test('a frame does not verify as a message with no context', async () => {
  const frame = buildMessageFrame(context, message);
  const signature = await secretKey.sign(message, { context });
  expect(await hazmat.verify(ID, publicKey.toBytes(), frame, signature)).toBe(true);
  expect(await publicKey.verify({ message: frame, signature })).toBe(false);
});

test('only the first 15 bytes of the tag are reserved, and only without a context', async () => {
  const reserved = TAG.subarray(0, 15);
  for (const message of [reserved, TAG, concatBytes(reserved, [2, 3])]) {
    await expectError(secretKey.sign(message), 'RESERVED_PREFIX');
    await expectError(secretKey.sign(message, { context: empty }), 'RESERVED_PREFIX');
    await expectError((await hazmat.prepareSigner(secretKey)).sign(message), 'RESERVED_PREFIX');
    const signature = await secretKey.sign(message, { context });
    expect(await publicKey.verify({ message, signature, context })).toBe(true);
  }
  for (const message of [
    TAG.subarray(0, 14),
    concatBytes(TAG.subarray(0, 14), 'x'),
    concatBytes([0], TAG),
  ]) {
    expect(await publicKey.verify({ message, signature: await secretKey.sign(message) })).toBe(
      true,
    );
  }
});

// A MiRitH signature starts with its salt, which is the start of the coins.
const getSalt = async (signature) => toHex((await signature).subarray(0, 32));

test('a working random source yields different coins for the same message', async () => {
  expect(await getSalt(secretKey.sign(message))).not.toBe(await getSalt(secretKey.sign(message)));
});

test('a constant random source never repeats coins across messages, contexts or keys', async () => {
  const other = await generateKeyPair(ID);
  stubRandom(() => new Uint8Array(32));
  const signatures = [secretKey, other.secretKey].flatMap((key) =>
    Array.from({ length: 50 }, (_, length) => new Uint8Array(length)).flatMap((zeros) => [
      key.sign(zeros),
      key.sign(zeros, { context }),
    ]),
  );
  expect(new Set(await Promise.all(signatures.map(getSalt))).size).toBe(200);
});
