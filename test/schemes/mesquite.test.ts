import { createHash } from 'node:crypto';
import * as hazmat from 'headsign/hazmat';
import { algorithms, importPublicKey, importSecretKey } from 'headsign/mesquite';
import { describe, expect, test } from 'vitest';
import {
  BUILDS,
  concatBytes,
  expectError,
  flipBit,
  toHex,
  createSampleBytes,
  encodeUtf8,
  fromHex,
  getVectors,
} from '../support/library.ts';
import { verifyWithWeakKey } from '../support/weak-keys.ts';
import { messageLengthVectors, createMessage, computeShortDigest } from './mesquite-lengths.ts';
import {
  DIGEST_BYTES,
  expandSecretKey,
  joinFields,
  createProof,
  SEED_BYTES,
  VECTOR_BYTES,
} from './mesquite-prover.ts';

const FAST = 'mesquite-I-fast';
const NO_COINS = new Uint8Array(0);
const sets = Object.values(algorithms);

test('has six parameter sets, whose categories match their levels', () => {
  expect(sets.map(({ id, category }) => `${id} ${category}`)).toEqual([
    'mesquite-I-fast 1',
    'mesquite-I-compact 1',
    'mesquite-III-fast 3',
    'mesquite-III-compact 3',
    'mesquite-V-fast 5',
    'mesquite-V-compact 5',
  ]);
});

describe.each(sets)('$id', (set) => {
  const { id } = set;
  const [record] = getVectors(set);
  const [publicKey, secretKey] = [fromHex(record.publicKey), fromHex(record.secretKey)];
  const message = fromHex(record.message);
  const seedBytes = (secretKey.length - 1) / 2;

  test('rejects a secret key with any other set byte', async () => {
    await importSecretKey(id, secretKey);
    for (let byte = 0; byte < 256; byte++) {
      if (byte === sets.indexOf(set) + 1) continue;
      const other = secretKey.with(0, byte);
      await expectError(importSecretKey(id, other), 'INVALID_KEY');
      for (const build of BUILDS)
        await expectError(hazmat.sign(id, other, message, NO_COINS, { build }), 'INVALID_KEY');
    }
  });

  test('rejects nonempty coins, and keys of an incorrect length', async () => {
    await expectError(
      hazmat.sign(id, secretKey, message, createSampleBytes(1)),
      'INVALID_ARGUMENT',
    );
    for (const resize of [(key) => key.subarray(0, -1), (key) => concatBytes(key, [0])]) {
      await expectError(hazmat.sign(id, resize(secretKey), message), 'INVALID_KEY');
      await expectError(
        hazmat.verify(id, resize(publicKey), message, createSampleBytes(9000)),
        'INVALID_KEY',
      );
    }
  });

  test('rejects a JWK whose mapSeed or t does not match the secret key', async () => {
    const jwk = (await importSecretKey(id, secretKey)).toJwk();
    expect(toHex(Buffer.from(jwk.pub, 'base64url'))).toBe(record.publicKey);
    for (const bit of [0, 8 * seedBytes]) {
      const pub = Buffer.from(flipBit(publicKey, bit)).toString('base64url');
      await expectError(importSecretKey({ ...jwk, pub }), 'INVALID_KEY');
    }
  });

  test('rejects a public key if and only if t is zero', async () => {
    const weak = publicKey.slice().fill(0, seedBytes);
    await expectError(importPublicKey(id, weak), 'INVALID_KEY');
    for (const bit of [8 * seedBytes, 8 * weak.length - 1])
      expect((await importPublicKey(id, flipBit(weak, bit))).toBytes()).toEqual(flipBit(weak, bit));
  });

  test.each(BUILDS)(
    'the %s module requires the length that the challenge implies',
    async (build) => {
      const signature = await hazmat.sign(id, secretKey, message);
      const padded = concatBytes(signature, new Uint8Array(set.maxSignatureBytes));
      const verifySignature = (length) =>
        hazmat.verify(id, publicKey, message, padded.subarray(0, length), { build });
      expect(await verifySignature(signature.length)).toBe(true);
      // Adding or removing a correction, or a node of both covers, yields a length that is valid for
      // another challenge.
      const steps = [1, publicKey.length - seedBytes, 3 * seedBytes];
      const nearbyLengths = steps.flatMap((step) => [
        signature.length - step,
        signature.length + step,
      ]);
      for (const length of [
        0,
        2 * seedBytes - 1,
        2 * seedBytes,
        set.maxSignatureBytes,
        ...nearbyLengths,
      ])
        expect(await verifySignature(length), `${length} bytes`).toBe(false);
    },
  );
});

test.each(['I', 'III', 'V'])(
  'one seed produces unrelated keys in the parameter sets of level %s',
  async (level) => {
    const seed = createSampleBytes(algorithms[`mesquite-${level}-fast`].secretKeyBytes - 1);
    const fast = await hazmat.keygen(`mesquite-${level}-fast`, seed);
    const compact = await hazmat.keygen(`mesquite-${level}-compact`, seed);
    const shared = fast.publicKey.filter((byte, i) => byte === compact.publicKey[i]);
    expect(shared.length).toBeLessThan(4);
  },
);

describe('with the reference prover', () => {
  const [record] = getVectors(algorithms[FAST]);
  const message = fromHex(record.message);
  const secrets = expandSecretKey(fromHex(record.secretKey));
  const { publicKey, digest, getFields } = createProof(secrets, message);
  const validFields = getFields(digest);
  const zeroKey = createProof({ ...secrets, s: 0n }, encodeUtf8('anyone'));

  test("the reference prover reproduces the author's signature", () => {
    expect(toHex(publicKey)).toBe(record.publicKey);
    expect(createHash('sha256').update(joinFields(validFields)).digest('hex')).toBe(
      record.signatureSha256,
    );
  });

  describe.each(BUILDS)('the %s module', (build) => {
    const verifySignature = (parts, key = publicKey) =>
      hazmat.verify(FAST, key, message, joinFields(parts), { build });
    const replaceField = (i, bytes) => validFields.with(i, { bytes });

    test('compares every byte of the digest', async () => {
      expect(await verifySignature(validFields)).toBe(true);
      // Each proof responds correctly to the corrupted digest's challenge, so the verifier recomputes
      // the original digest and only the final comparison fails.
      for (let byte = 0; byte < DIGEST_BYTES; byte++)
        expect(
          await verifySignature(getFields(flipBit(digest, 8 * byte + (byte % 8)))),
          `${byte}`,
        ).toBe(false);
    });

    test('rejects a flipped bit in each field', async () => {
      for (const [i, { name, bytes }] of validFields.entries()) {
        if (bytes.length === 0) continue;
        const bit = (37 * i) % (8 * bytes.length);
        expect(await verifySignature(replaceField(i, flipBit(bytes, bit))), name).toBe(false);
      }
    });

    test('rejects a correction, zero or correct, if the last party is hidden', async () => {
      const absent = [...validFields.keys()].filter((i) => validFields[i].omittedCorrection);
      expect(absent.length).toBeGreaterThan(0);
      for (const i of absent) {
        for (const bytes of [new Uint8Array(VECTOR_BYTES), validFields[i].omittedCorrection])
          expect(await verifySignature(replaceField(i, bytes)), validFields[i].name).toBe(false);
      }
    });

    test('rejects a flip of any bit of the public key', async () => {
      for (let bit = 0; bit < 8 * (SEED_BYTES + VECTOR_BYTES); bit++)
        expect(await verifySignature(validFields, flipBit(publicKey, bit)), `bit ${bit}`).toBe(
          false,
        );
    });

    test('rejects a public key with t = 0, for which a proof with s = 0 is valid', async () => {
      const signature = joinFields(zeroKey.getFields(zeroKey.digest));
      expect(zeroKey.publicKey.subarray(SEED_BYTES)).toEqual(new Uint8Array(VECTOR_BYTES));
      expect(
        verifyWithWeakKey(
          { id: FAST, build, seedBytes: SEED_BYTES },
          zeroKey.publicKey,
          encodeUtf8('anyone'),
          signature,
        ),
      ).toBe(true);
      await expectError(importPublicKey(FAST, zeroKey.publicKey), 'INVALID_KEY');
      await expectError(
        hazmat.verify(FAST, zeroKey.publicKey, encodeUtf8('anyone'), signature, { build }),
        'INVALID_KEY',
      );
    });
  });
});

test.each(BUILDS)('the %s module signs and verifies messages of 0 to 340 bytes', async (build) => {
  const { set } = messageLengthVectors;
  const { publicKey, secretKey } = await hazmat.keygen(set, fromHex(messageLengthVectors.seed), {
    build,
  });
  const digests = [];
  for (let length = 0; length <= 340; length++) {
    const message = createMessage(length);
    const signature = await hazmat.sign(set, secretKey, message, NO_COINS, { build });
    digests.push(computeShortDigest(signature));
    expect(await hazmat.verify(set, publicKey, message, signature, { build }), `${length}`).toBe(
      true,
    );
  }
  expect(digests).toEqual(messageLengthVectors.byLength);
});
