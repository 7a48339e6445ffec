// Tests all-zero secrets and weak public keys in the modules. native/test/api.c has the same cases
// for C.
import { importSecretKey } from 'headsign';
import * as hazmat from 'headsign/hazmat';
import { describe, expect, test } from 'vitest';
import {
  allSets,
  BUILDS,
  createSampleBytes,
  expectError,
  getModuleSizes,
} from '../support/library.ts';

const message = createSampleBytes(20);
const FAMILIES_WITH_WEAK_KEYS = ['mirith', 'mesquite', 'sofia', 'mqom'];

describe.each(BUILDS)('the %s module', (build) => {
  test.each(allSets)('$id rejects an all-zero seed and secret key', async (set) => {
    const sizes = getModuleSizes(set);
    const secretKey = new Uint8Array(set.secretKeyBytes);
    const coins = createSampleBytes(sizes.coins);
    await expectError(
      hazmat.keygen(set.id, new Uint8Array(sizes.seed), { build }),
      'INVALID_ARGUMENT',
    );
    await expectError(hazmat.sign(set.id, secretKey, message, coins, { build }), 'INVALID_KEY');
    await expectError(importSecretKey(set.id, secretKey), 'INVALID_KEY');
  });

  test.each(allSets.filter(({ family }) => FAMILIES_WITH_WEAK_KEYS.includes(family)))(
    'hazmat.verify rejects a weak public key of $id',
    async ({ id, publicKeyBytes, maxSignatureBytes }) => {
      const signature = createSampleBytes(maxSignatureBytes);
      const result = hazmat.verify(id, new Uint8Array(publicKeyBytes), message, signature, {
        build,
      });
      expect((await expectError(result, 'INVALID_KEY')).message).toContain('weak');
    },
  );
});
