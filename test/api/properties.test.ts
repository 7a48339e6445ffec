import * as fc from 'fast-check';
import { generateKeyPair, importPublicKey, importSecretKey } from 'headsign';
import { describe, expect, test } from 'vitest';
import { decodeBase64url, encodeBase64url } from '../../src/keys/base64url.ts';
import { decodeSecretBase64, encodeSecretBase64 } from '../../src/keys/secret-base64.ts';
import {
  computeDigest,
  concatBytes,
  createSampleBytes,
  familySets,
  flipBit,
} from '../support/library.ts';

const assertProperty = (numRuns, ...property) =>
  fc.assert(fc.asyncProperty(...property), { seed: 2024, numRuns });
const createBytesArbitrary = (maxLength, minLength = 0) =>
  fc.uint8Array({ minLength, maxLength, size: 'max' });

describe.each(familySets)('$id', ({ id }) => {
  test('keys round-trip through export, and verify only the signed message', () =>
    assertProperty(
      60,
      createBytesArbitrary(32, 32).filter((seed) => seed.some(Boolean)),
      createBytesArbitrary(600),
      createBytesArbitrary(255),
      fc.nat(),
      async (seed, message, context, bit) => {
        const pair = await generateKeyPair(id, { seed });
        const secretKey = await importSecretKey(JSON.parse(JSON.stringify(pair.secretKey.toJwk())));
        const publicKey = await importPublicKey(id, pair.publicKey.toBytes());
        const signature = await secretKey.sign(message, { context });
        expect(await publicKey.verify({ message, signature, context })).toBe(true);
        expect(
          await publicKey.verify({ message: concatBytes(message, [0]), signature, context }),
        ).toBe(false);
        const altered = flipBit(signature, bit % (8 * signature.length));
        expect(await publicKey.verify({ message, signature: altered, context })).toBe(false);
      },
    ));

  test('a stream signature does not depend on the chunks', async () => {
    const { publicKey, secretKey } = await generateKeyPair(id);
    await assertProperty(
      60,
      fc.array(createBytesArbitrary(400)),
      fc.constantFrom('SHA-512', 'SHAKE256'),
      async (chunks, hash) => {
        const signature = await secretKey.signStream(chunks, { hash });
        const digest = computeDigest(hash, concatBytes(...chunks));
        expect(await publicKey.verifyDigest({ hash, digest, signature })).toBe(true);
      },
    );
  });
});

test("both base64url codecs agree with Node's Buffer", async () => {
  const expectAgreement = async (value) => {
    const text = Buffer.from(value).toString('base64url');
    expect([encodeBase64url(value), encodeSecretBase64(value)]).toEqual([text, text]);
    expect([decodeBase64url(text), decodeSecretBase64(text, value.length)]).toEqual([value, value]);
  };
  await assertProperty(300, createBytesArbitrary(310), expectAgreement);
  await expectAgreement(createSampleBytes(130_000));
});

test.each([
  ['AAA', 3],
  ['AA', 2],
  ['A', 1],
])('both base64url decoders accept only the canonical characters after %s', (start, length) => {
  const endings = Array.from({ length: 0x10000 }, (_, code) => start + String.fromCharCode(code));
  const isCanonical = (text) => {
    const decoded = Buffer.from(text, 'base64url');
    return decoded.length === length && decoded.toString('base64url') === text;
  };
  const expected = endings.filter(isCanonical);
  expect(endings.filter((text) => decodeBase64url(text))).toEqual(expected);
  expect(endings.filter((text) => decodeSecretBase64(text, length))).toEqual(expected);
});

test.each(['AA==', 'AA=', ' AAAA', 'AA\nAA', 'AAAA\n', 'AA+/', 'A'])(
  'decodeBase64url rejects %j',
  (text) => expect(decodeBase64url(text)).toBeUndefined(),
);
