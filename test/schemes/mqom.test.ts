import { createCipheriv, createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as hazmat from 'headsign/hazmat';
import { algorithms, generateKeyPair, importPublicKey, importSecretKey } from 'headsign/mqom';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { getMetadata } from '../../scripts/families/index.ts';
import {
  BUILDS,
  concatBytes,
  expectError,
  flipBit,
  toHex,
  encodeLittleEndian,
  createSampleBytes,
  stubRandom,
  encodeUtf8,
  fromHex,
  getVectors,
} from '../support/library.ts';
import { getKatDigests } from './mqom-published.ts';

const [CT, OT] = ['mqom3-cat1-gf16-fast-ct', 'mqom3-cat1-gf16-fast-ot'];
const sets = Object.values(algorithms);
const vectors = JSON.parse(readFileSync(new URL('../vectors/mqom.json', import.meta.url)));
const createZeros = (length) => new Uint8Array(length);

/** Returns the first test vector of `id` that contains a complete signature. */
function getRecord(id) {
  const { seed, publicKey, secretKey, message, signature } = getVectors(algorithms[id]).find(
    (record) => record.signature,
  );
  const fields = Object.entries({ seed, publicKey, secretKey, message, signature });
  return Object.fromEntries(fields.map(([name, value]) => [name, fromHex(value)]));
}

/**
 * DeriveChallenge for category 1. Returns whether `nonce` meets the grinding condition, and the
 * hidden leaf indices i*.
 */
function deriveChallenge(id, signature, nonce) {
  const { w, tau, N } = getMetadata(algorithms[id]).parameters;
  const computeXof = (domain, length, ...parts) =>
    createHash('shake128', { outputLength: length })
      .update(concatBytes([domain], signature.subarray(0, 32), ...parts))
      .digest();
  const material = computeXof(5, 56);
  const [c0, c1] = [0, 1].map((i) => {
    const key = material.subarray(24 + 16 * i, 40 + 16 * i);
    key[15] = (key[15] & 0x3f) | [0x80, 0xc0][i];
    const block = concatBytes(material.subarray(12 * i, 12 * i + 12), encodeLittleEndian(nonce, 4));
    return createCipheriv('aes-128-ecb', key, null).update(block);
  });
  const words = computeXof(6, 2 * tau, encodeLittleEndian(nonce, 4), c0, c1);
  return {
    meetsCondition: ((c0.readUInt32LE() ^ c1.readUInt32LE()) & (2 ** (w - 1) - 1)) === 0,
    iStar: Array.from({ length: tau }, (_, e) => words.readUInt16LE(2 * e) % N),
  };
}

const readNonce = (signature) => Buffer.from(signature).readUInt32LE(48);

afterEach(() => vi.unstubAllGlobals());

test('there are 18 parameter sets, each in the category that its id names', () => {
  expect(sets).toHaveLength(18);
  for (const { id, category } of sets) expect(id).toContain(`-cat${category}-`);
});

test.each(sets)('the caution of $id has exactly the reasons that apply', ({ id, caution }) => {
  const hasReason = (reason) => reason.test(caution ?? '');
  expect(hasReason(/correlated trees.*-ot/)).toBe(id.endsWith('-ct'));
  expect(hasReason(/1\.35 bits.*2 bits or more.*prefer a gf16 set/)).toBe(id.includes('-gf2-'));
  expect(caution === undefined).toBe(/-gf16-.*-ot$/.test(id));
});

test.each(sets)("$id matches the authors' digest of the first KAT record", async ({ id }) => {
  const { actual, expected } = await getKatDigests('wasm-simd', id, 1);
  expect(actual).toBe(expected);
});

describe.each(BUILDS)('strict verification in the %s module', (build) => {
  const verifySignature = (id, { publicKey, message, signature }) =>
    hazmat.verify(id, publicKey, message, signature, { build });
  const verifyCase = ({ set, publicKey, message, signature }) =>
    verifySignature(set, {
      publicKey: fromHex(publicKey),
      message: fromHex(message),
      signature: fromHex(signature),
    });

  test.each(vectors.rejected)('rejects the invalid vector: $why', async (vector) => {
    expect(await verifyCase(vector)).toBe(false);
  });

  test.each(vectors.accepted)('accepts the valid vector: $why', async (vector) => {
    expect(await verifyCase(vector)).toBe(true);
  });

  test.each([CT, OT])(
    '%s rejects another length and a flipped bit in any sig_id byte',
    async (id) => {
      const record = getRecord(id);
      const { signature } = record;
      expect(await verifySignature(id, record)).toBe(true);
      const invalidSignatures = [
        ...[0, 51, 52, signature.length - 1].map((length) => signature.subarray(0, length)),
        concatBytes(signature, [0]),
        ...Array.from({ length: 32 }, (_, byte) => flipBit(signature, 8 * byte + (byte % 8))),
      ];
      for (const invalid of invalidSignatures)
        expect(await verifySignature(id, { ...record, signature: invalid })).toBe(false);
    },
  );

  test.each([CT, OT])("%s binds the salt's last bytes, which TweakSalt overwrites", async (id) => {
    const record = getRecord(id);
    for (const byte of [45, 46, 47]) {
      const signature = flipBit(record.signature, 8 * byte);
      expect(await verifySignature(id, { ...record, signature })).toBe(false);
    }
  });

  test('ct and ot share keys and sizes, but ot rejects a ct signature', async () => {
    const record = getRecord(CT);
    const { publicKey } = await hazmat.keygen(OT, record.seed, { build });
    expect(publicKey).toEqual(record.publicKey);
    expect(algorithms[OT].maxSignatureBytes).toBe(record.signature.length);
    expect(await verifySignature(OT, record)).toBe(false);
  });

  test.each([CT, OT])('%s verifies with i* = 0, where r = 0, and with i* = N - 1', async (id) => {
    const { publicKey, secretKey } = getRecord(id);
    const untestedLeaves = new Set([0, 255]);
    for (let i = 0; untestedLeaves.size > 0; i++) {
      const message = encodeUtf8(`edge ${i}`);
      const signature = await hazmat.sign(
        id,
        secretKey,
        message,
        createSampleBytes(32, `coins ${i}`),
      );
      const { iStar } = deriveChallenge(id, signature, readNonce(signature));
      if (iStar.filter((leaf) => untestedLeaves.delete(leaf)).length > 0) {
        expect(await verifySignature(id, { publicKey, message, signature })).toBe(true);
      }
    }
  });

  test('SampleChallenge returns the lowest valid nonce of a batch with several', async () => {
    const id = 'mqom3-cat1-gf16-short-ct';
    const { secretKey } = await hazmat.keygen(id, createSampleBytes(64), { build });
    let hasSeveralValid = false;
    for (let i = 0; !hasSeveralValid; i++) {
      const signature = await hazmat.sign(
        id,
        secretKey,
        encodeUtf8(`${i}`),
        createSampleBytes(32),
        { build },
      );
      const nonce = readNonce(signature);
      const isValid = Array.from(
        { length: (nonce | 63) + 1 },
        (_, candidate) => deriveChallenge(id, signature, candidate).meetsCondition,
      );
      expect(isValid.indexOf(true)).toBe(nonce);
      hasSeveralValid = isValid.lastIndexOf(true) > nonce;
    }
  });
});

describe.each(sets.filter(({ id }) => /cat1-gf16-fast|cat3-gf2-shorter-ct/.test(id)))(
  'keys of $id',
  ({ id }) => {
    const { lambda_bytes: lambdaBytes, x_bytes: xBytes } = getMetadata(algorithms[id]).parameters;
    const seed = createSampleBytes(xBytes + 2 * lambdaBytes);

    test('import rejects y = 0 as weak and accepts a nonzero y', async () => {
      const mseedEq = createSampleBytes(2 * lambdaBytes);
      const error = await expectError(
        importPublicKey(id, concatBytes(mseedEq, createZeros(xBytes))),
        'INVALID_KEY',
      );
      expect(error.message).toMatch(/forgeable/);
      for (const key of [
        concatBytes(createZeros(2 * lambdaBytes + xBytes - 1), [0x80]),
        createZeros(2 * lambdaBytes + xBytes).fill(255),
      ]) {
        expect((await importPublicKey(id, key)).toBytes()).toEqual(key);
      }
    });

    test('import and signing reject a secret key whose x does not solve its system', async () => {
      const { secretKey } = await hazmat.keygen(id, seed);
      await importSecretKey(id, secretKey);
      for (const byte of [
        0,
        2 * lambdaBytes,
        2 * lambdaBytes + xBytes - 1,
        2 * lambdaBytes + xBytes,
        2 * lambdaBytes + 2 * xBytes - 1,
      ]) {
        const corrupted = flipBit(secretKey, 8 * byte + 7);
        await expectError(importSecretKey(id, corrupted), 'INVALID_KEY');
        await expectError(
          hazmat.sign(id, corrupted, encodeUtf8('m'), createSampleBytes(2 * lambdaBytes)),
          'INVALID_KEY',
        );
      }
    });

    test.each([
      ['x = 0', () => concatBytes(createZeros(xBytes), seed.subarray(xBytes))],
      ['delta = 0', () => concatBytes(createZeros(lambdaBytes), seed.subarray(lambdaBytes))],
      ['one half repeated', (half = seed.subarray(0, seed.length / 2)) => concatBytes(half, half)],
      ['one byte repeated', () => createZeros(seed.length).fill(7)],
    ])('keygen rejects a seed with %s', async (_, createSeed) => {
      await expectError(hazmat.keygen(id, createSeed()), 'SEED_REJECTED');
    });

    test('import and signing reject x = 0, although it solves y = 0', async () => {
      const secretKey = concatBytes(createSampleBytes(2 * lambdaBytes), createZeros(2 * xBytes));
      await expectError(importSecretKey(id, secretKey), 'INVALID_KEY');
      await expectError(
        hazmat.sign(id, secretKey, encodeUtf8('m'), createSampleBytes(2 * lambdaBytes)),
        'INVALID_KEY',
      );
    });
  },
);

test('generateKeyPair derives a different x for each parameter set from one seed', async () => {
  const prefixes = new Set();
  for (const { id, publicKeyBytes } of sets.filter(({ category }) => category === 1)) {
    const { secretKey } = await generateKeyPair(id, { seed: createSampleBytes(32) });
    prefixes.add(toHex(secretKey.toBytes().subarray(publicKeyBytes, publicKeyBytes + 8)));
  }
  expect(prefixes.size).toBe(6);
});

test('with a constant random source, the salt differs for each message and key', async () => {
  const keys = [];
  for (const label of ['a', 'b'])
    keys.push(await generateKeyPair(CT, { seed: createSampleBytes(32, label) }));
  stubRandom(() => createSampleBytes(32, 'stuck'));
  const salts = new Set();
  for (const { secretKey } of keys) {
    for (const message of ['one', 'two']) {
      salts.add(toHex((await secretKey.sign(encodeUtf8(message))).subarray(32, 45)));
    }
  }
  expect(salts.size).toBe(4);
});
