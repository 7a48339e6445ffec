// Defines the tests that apply to every algorithm. The default run and the long run share them.
import { createHash } from 'node:crypto';
import * as hazmat from 'headsign/hazmat';
import { describe, expect, test } from 'vitest';
import { getLeafCount } from '../../scripts/families/selection.ts';
import {
  BUILDS,
  computeShake256,
  createSampleBytes,
  encodeLittleEndian,
  encodeUtf8,
  expectError,
  flipBit,
  fromHex,
  getModuleSizes,
  getVectors,
  importFreshLibrary,
  MiB,
  toHex,
} from './library.ts';

/**
 * True for at least one parameter set of each family and category. The long run tests the remaining
 * parameter sets.
 */
export const isInDefaultRun = (set) => getLeafCount(set) <= 10_000;

async function deriveSpecKeyPair(set, seed) {
  for (let counter = 0; ; counter++) {
    const specSeed = computeShake256(
      getModuleSizes(set).seed,
      'headsign keygen',
      [set.id.length],
      set.id,
      seed,
      encodeLittleEndian(counter, 4),
    );
    try {
      return await hazmat.keygen(set.id, specSeed);
    } catch (error) {
      if (error.code !== 'SEED_REJECTED') throw error;
    }
  }
}

export function defineParameterSetTests(sets) {
  describe.each(sets)('$id', (set) => {
    const { id } = set;

    test.each(BUILDS)('the %s module reproduces the known answers', async (build) => {
      const records = getVectors(set);
      expect(records.length).toBeGreaterThan(0);
      for (const record of records) {
        const { publicKey, secretKey } = await hazmat.keygen(id, fromHex(record.seed), { build });
        expect(toHex(publicKey)).toBe(record.publicKey);
        expect(toHex(secretKey)).toBe(record.secretKey);
        const message = fromHex(record.message);
        const signature = await hazmat.sign(id, secretKey, message, fromHex(record.coins), {
          build,
        });
        expect(signature.length).toBe(record.signatureLength);
        expect(createHash('sha256').update(signature).digest('hex')).toBe(record.signatureSha256);
        expect(await hazmat.verify(id, publicKey, message, signature, { build })).toBe(true);
      }
    });

    test('derives its keys from a seed, signs and verifies within 16 MiB', async () => {
      const library = await importFreshLibrary();
      const seed = createSampleBytes(32);
      const pair = await library.generateKeyPair(id, { seed });
      const expected = await deriveSpecKeyPair(set, seed);
      expect(pair.publicKey.toBytes()).toEqual(expected.publicKey);
      expect(pair.secretKey.toBytes()).toEqual(expected.secretKey);

      const secretKey = await library.importSecretKey(pair.secretKey.toJwk());
      const publicKey = await library.importPublicKey(id, expected.publicKey);
      const message = encodeUtf8('every set');
      const signatures = [await secretKey.sign(message)];
      if (getModuleSizes(set).prepared > 0)
        signatures.push(await (await library.hazmat.prepareSigner(secretKey)).sign(message));
      else await expectError(library.hazmat.prepareSigner(secretKey), 'UNSUPPORTED');
      for (const signature of signatures) {
        expect(signature.length).toBeLessThanOrEqual(set.maxSignatureBytes);
        expect(await publicKey.verify({ message, signature })).toBe(true);
      }
      const [signature] = signatures;
      expect(await hazmat.verify(id, expected.publicKey, message, signature)).toBe(true);
      expect(await publicKey.verify({ message: flipBit(message, 0), signature })).toBe(false);
      expect(library.instances).toHaveLength(1);
      expect(library.getMemory().length).toBeLessThanOrEqual(16 * MiB);
    });
  });
}
