// Tests the rejection of invalid signatures and malformed keys.
import { generateKeyPair, importPublicKey, importSecretKey } from 'headsign';
import * as hazmat from 'headsign/hazmat';
import { describe, expect, test } from 'vitest';
import {
  allSets,
  BUILDS,
  concatBytes,
  createSampleBytes,
  encodeUtf8,
  expectError,
  familySets,
  flipBit,
  fromHex,
  getModuleSizes,
  getVectors,
  ID,
} from '../support/library.ts';

const message = encodeUtf8('strict');

describe.each(familySets)('$id', ({ id, maxSignatureBytes }) => {
  test('verify returns false for a signature of any other length', async () => {
    const { publicKey, secretKey } = await generateKeyPair(id);
    const signature = await secretKey.sign(message);
    expect(await publicKey.verify({ message, signature })).toBe(true);
    // Each truncated signature is followed in memory by the remaining bytes of the valid signature.
    const padded = concatBytes(signature, new Uint8Array(2 * maxSignatureBytes));
    const accepted = [];
    for (let length = 0; length <= maxSignatureBytes + 64; length++) {
      if (await publicKey.verify({ message, signature: padded.subarray(0, length) }))
        accepted.push(length);
    }
    expect(accepted).toEqual([signature.length]);
    expect(await publicKey.verify({ message, signature: new Uint8Array(1 << 30) })).toBe(false);
  });

  test('verify returns false for a flipped bit, constant bytes or another key', async () => {
    const { publicKey, secretKey } = await generateKeyPair(id);
    const signature = await secretKey.sign(message);
    const step = (signature.length >> 5) | 1;
    for (let bit = 0; bit < 8 * signature.length; bit += step) {
      expect(
        await publicKey.verify({ message, signature: flipBit(signature, bit) }),
        `bit ${bit}`,
      ).toBe(false);
    }
    for (const filler of [0, 0xff]) {
      expect(await publicKey.verify({ message, signature: signature.map(() => filler) })).toBe(
        false,
      );
    }
    const other = await generateKeyPair(id);
    expect(await other.publicKey.verify({ message, signature })).toBe(false);
  });
});

test.each(allSets)(
  '$id rejects a key of another length, and names the expected length',
  async (set) => {
    for (const [importKey, length] of [
      [importPublicKey, set.publicKeyBytes],
      [importSecretKey, set.secretKeyBytes],
    ]) {
      for (const invalidLength of [0, length - 1, length + 1]) {
        const error = await expectError(
          importKey(set.id, createSampleBytes(invalidLength)),
          'INVALID_KEY',
        );
        expect(error.message).toContain(`${length} bytes`);
      }
    }
  },
);

test.each(allSets)('$id rejects an all-zero secret key', async ({ id, secretKeyBytes }) => {
  await expectError(importSecretKey(id, new Uint8Array(secretKeyBytes)), 'INVALID_KEY');
});

describe.each(allSets.filter(({ family }) => family === 'mirith'))('$id', (set) => {
  const { id } = set;
  const [record] = getVectors(set);
  const [publicKey, secretKey] = [fromHex(record.publicKey), fromHex(record.secretKey)];
  const seedBytes = secretKey.length - publicKey.length;

  test('a public key whose M_0 is zero is rejected, by hazmat too', async () => {
    await importPublicKey(id, publicKey);
    const weak = publicKey.slice().fill(0, seedBytes);
    await expectError(importPublicKey(id, weak), 'INVALID_KEY');
    await expectError(importPublicKey(id, new Uint8Array(publicKey.length)), 'INVALID_KEY');
    await expectError(importSecretKey(id, new Uint8Array(secretKey.length)), 'INVALID_KEY');
    await expectError(hazmat.verify(id, weak, message, new Uint8Array(100)), 'INVALID_KEY');
  });

  test('a secret key whose components disagree is rejected', async () => {
    await importSecretKey(id, secretKey);
    const coins = createSampleBytes(getModuleSizes(set).coins);
    for (const bit of [0, 8 * seedBytes, 16 * seedBytes, 8 * secretKey.length - 1]) {
      await expectError(importSecretKey(id, flipBit(secretKey, bit)), 'INVALID_KEY');
      for (const build of BUILDS) {
        await expectError(
          hazmat.sign(id, flipBit(secretKey, bit), message, coins, { build }),
          'INVALID_KEY',
        );
      }
    }
  });

  test('the last nibble of a public key must be zero if and only if n is odd', async () => {
    const altered = flipBit(publicKey, 8 * publicKey.length - 1);
    if (/-(Ib|Vb)-/.test(id)) {
      expect((await importPublicKey(id, altered)).toBytes()).toEqual(altered);
    } else {
      await expectError(importPublicKey(id, altered), 'INVALID_KEY');
      await expectError(hazmat.verify(id, altered, message, createSampleBytes(100)), 'INVALID_KEY');
    }
  });
});

describe.each([ID, 'mirith-Ia-fast'])('%s', (id) => {
  test.each(BUILDS)(
    'the %s module rejects a non-zero padding nibble, and a short or long signature',
    async (build) => {
      const { publicKey, secretKey } = await hazmat.keygen(id, createSampleBytes(32));
      const verifySignature = (signature) =>
        hazmat.verify(id, publicKey, message, signature, { build });
      // Each of the 39 repetitions has 30 nibbles, plus 177 nibbles unless its last leaf is hidden.
      const endsOnLowNibble = ({ length }) => (2 * (length - 96 - 39 * 96) - 39 * 30) % 177 === 1;
      let signature;
      for (let n = 0; !signature || !endsOnLowNibble(signature); n++) {
        expect(n).toBeLessThan(64);
        signature = await hazmat.sign(
          id,
          secretKey,
          message,
          createSampleBytes(41 * 16, `coins ${n}`),
        );
      }
      expect(await verifySignature(signature)).toBe(true);
      expect(signature.at(-1) >> 4).toBe(0);
      for (let bit = 1; bit <= 4; bit++)
        expect(await verifySignature(flipBit(signature, 8 * signature.length - bit))).toBe(false);
      for (const length of [0, 95, 96, signature.length - 1])
        expect(await verifySignature(signature.subarray(0, length))).toBe(false);
      expect(await verifySignature(concatBytes(signature, [0]))).toBe(false);
    },
  );
});

test('the flat and the hypercube parameter sets share keys but not signatures', async () => {
  const { publicKey, secretKey } = await generateKeyPair(ID);
  const flat = await importPublicKey('mirith-Ia-fast', publicKey.toBytes());
  const signature = await secretKey.sign(message);
  expect(await publicKey.verify({ message, signature })).toBe(true);
  expect(await flat.verify({ message, signature })).toBe(false);
});
