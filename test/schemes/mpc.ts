// Tests shared by Rainier and Banquet, based on the signature layout in docs/formats/.
import { readFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { algorithms, importPublicKey, importSecretKey } from 'headsign';
import * as hazmat from 'headsign/hazmat';
import { describe, expect, test } from 'vitest';
import { getExpectedDigest, computeSha256Hex } from '../../scripts/kat/targets.ts';
import { nativeTargets, runTool } from '../../scripts/lib/native.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import {
  BUILDS,
  concatBytes,
  expectError,
  flipBit,
  createSampleBytes,
  encodeUtf8,
  fromHex,
  getVectors,
} from '../support/library.ts';

export const readVectorFile = (family) =>
  JSON.parse(readFileSync(resolveFromRoot(`test/vectors/${family}.json`), 'utf8'));

/**
 * Describes a signature of `id`, a 128-bit parameter set with at most 256 parties. `response` maps
 * each field after the commitment to its length in bytes.
 */
export function createLayout(id, tau, response) {
  const parties = Number(id.split('-n')[1]);
  const depth = Math.ceil(Math.log2(parties));
  const fields = { path: 16 * depth, commitment: 32, ...response };
  const repetitionBytes = Object.values(fields).reduce((a, b) => a + b);
  return {
    id,
    parties,
    depth,
    fields,
    tau,
    /** Returns the byte offset of the field `name` of repetition `e`. */
    getOffset(e, name) {
      const precedingSizes = Object.values(fields).slice(0, Object.keys(fields).indexOf(name));
      return precedingSizes.reduce((a, b) => a + b, 96 + e * repetitionBytes);
    },
    getHiddenParties(signature) {
      const hash = createHash('shake128', { outputLength: 1024 });
      return [...hash.update(signature.subarray(64, 96)).digest()]
        .map((byte) => byte % 2 ** depth)
        .filter((party) => party < parties)
        .slice(0, tau);
    },
  };
}

/** Returns a valid signature, and the repetition `e` whose hidden party is `party`. */
async function signWithHiddenParty(layout, party, build) {
  const { id } = layout;
  const [record] = getVectors(algorithms[id]);
  for (let attempt = 0; attempt < 200; attempt++) {
    const message = encodeUtf8(`message ${attempt}`);
    const signature = await hazmat.sign(id, fromHex(record.secretKey), message);
    const e = layout.getHiddenParties(signature).indexOf(party);
    if (e < 0) continue;
    const verifySignature = (bytes) =>
      hazmat.verify(id, fromHex(record.publicKey), message, bytes, { build });
    expect(await verifySignature(signature)).toBe(true);
    return { signature, e, verifySignature };
  }
  throw new Error(`None of 200 signatures of ${id} hides party ${party}`);
}

export function defineAbsentSiblingTests(layout, party, heights) {
  test.each(BUILDS)(
    `${layout.id}: with party ${party} hidden, the %s module requires zeros for the absent siblings at heights ${heights}`,
    async (build) => {
      const { signature, e, verifySignature } = await signWithHiddenParty(layout, party, build);
      const getOffset = (height) => layout.getOffset(e, 'path') + 16 * height;
      const isZero = (height) =>
        !signature.subarray(getOffset(height), getOffset(height + 1)).some(Boolean);
      expect([...Array(layout.depth).keys()].filter(isZero)).toEqual(heights);
      for (const height of heights) {
        for (const bit of [0, 127])
          expect(await verifySignature(flipBit(signature, 8 * getOffset(height) + bit))).toBe(
            false,
          );
      }
    },
  );
}

export function defineFieldTests(layout) {
  describe.each(BUILDS)(`${layout.id} on the %s module`, (build) => {
    // With party 0 hidden, the verifier adds the offsets to no share, so only hashes bind them.
    test.each([0, 1])(
      'rejects a flipped first or last bit in each field, with party %i hidden',
      async (party) => {
        const { signature, e, verifySignature } = await signWithHiddenParty(layout, party, build);
        for (const [name, bytes] of Object.entries(layout.fields)) {
          for (const bit of [0, 8 * bytes - 1])
            expect(
              await verifySignature(flipBit(signature, 8 * layout.getOffset(e, name) + bit)),
              name,
            ).toBe(false);
        }
      },
    );

    test('rejects a modified salt, digest or length', async () => {
      const { signature, verifySignature } = await signWithHiddenParty(layout, 0, build);
      expect(signature.length).toBe(layout.getOffset(layout.tau, 'path'));
      for (const byte of [0, 31, 32, 63, 64, 95])
        expect(await verifySignature(flipBit(signature, 8 * byte))).toBe(false);
      for (const length of [0, 95, 96, signature.length - 1])
        expect(await verifySignature(signature.subarray(0, length))).toBe(false);
      expect(await verifySignature(concatBytes(signature, [0]))).toBe(false);
    });
  });
}

export function defineKeyTests(family, ids) {
  const message = encodeUtf8('keys');

  test.each(readVectorFile(family).refusedKeys)(
    '$set rejects a seed and a key for which S-box $zeroBox has a zero input',
    async ({ set: id, secretKey }) => {
      const key = fromHex(secretKey);
      const seed = key.subarray(0, -algorithms[id].publicKeyBytes / 2);
      await expectError(importSecretKey(id, key), 'INVALID_KEY');
      for (const build of BUILDS) {
        await expectError(hazmat.keygen(id, seed, { build }), 'SEED_REJECTED');
        await expectError(
          hazmat.sign(id, key, message, new Uint8Array(0), { build }),
          'INVALID_KEY',
        );
      }
    },
  );

  describe.each(ids)('%s', (id) => {
    const [record] = getVectors(algorithms[id]);
    const [publicKey, secretKey] = [fromHex(record.publicKey), fromHex(record.secretKey)];

    test('rejects a secret key whose fields are inconsistent', async () => {
      await importSecretKey(id, secretKey);
      const publicStart = secretKey.length - publicKey.length;
      for (const bit of [0, 8 * publicStart, 8 * secretKey.length - 1]) {
        const invalidKey = flipBit(secretKey, bit);
        await expectError(importSecretKey(id, invalidKey), 'INVALID_KEY');
        await expectError(hazmat.sign(id, invalidKey, message), 'INVALID_KEY');
      }
    });

    test('accepts any public key of the correct length, and no otherKey length', async () => {
      const signature = await hazmat.sign(id, secretKey, message);
      expect(await hazmat.verify(id, publicKey, message, signature)).toBe(true);
      for (const invalidKey of [publicKey.subarray(1), concatBytes(publicKey, [0])])
        await expectError(hazmat.verify(id, invalidKey, message, signature), 'INVALID_KEY');
      const flippedKeys = [0, 8 * publicKey.length - 1].map((bit) => flipBit(publicKey, bit));
      for (const otherKey of [...flippedKeys, new Uint8Array(publicKey.length)])
        expect(await (await importPublicKey(id, otherKey)).verify({ message, signature })).toBe(
          false,
        );
    });

    test('rejects nonempty coins', async () => {
      await expectError(
        hazmat.sign(id, secretKey, message, createSampleBytes(1)),
        'INVALID_ARGUMENT',
      );
    });
  });
}

/** `--baseline` selects the implementation for a CPU without PMULL. */
export function defineBaselineTests(ids) {
  test.each(ids)('neon reproduces the known-answer test of %s without PMULL', async (id) => {
    const rspText = await runTool(nativeTargets.neon, 'headsign-kat', ['--baseline', id, '1']);
    expect(computeSha256Hex(rspText)).toBe(getExpectedDigest(id, 1));
  });
}

/** Checks that `ids` have distinct tags. The salt and root seeds are derived from the tag. */
export function defineTagTests(ids) {
  test(`one key and message produce different salts in ${ids.join(', ')}`, async () => {
    const key = fromHex(getVectors(algorithms[ids[0]])[0].secretKey);
    const salts = new Set();
    for (const id of ids)
      salts.add((await hazmat.sign(id, key, encodeUtf8('tag'))).slice(0, 32).join());
    expect(salts.size).toBe(ids.length);
  });
}
