import { createCipheriv } from 'node:crypto';
import { algorithms, generateKeyPair, importPublicKey } from 'headsign/banquet';
import * as hazmat from 'headsign/hazmat';
import { describe, expect, test } from 'vitest';
import { nativeTargets, runTool } from '../../scripts/lib/native.ts';
import {
  BUILDS,
  expectError,
  toHex,
  encodeLittleEndian,
  createSampleBytes,
  computeShake256,
  fromHex,
} from '../support/library.ts';
import {
  createLayout,
  defineAbsentSiblingTests,
  defineFieldTests,
  defineKeyTests,
  defineTagTests,
  defineBaselineTests,
  readVectorFile,
} from './mpc.ts';

test('has 48 parameter sets, whose categories match their key sizes', () => {
  const sets = Object.values(algorithms);
  expect(sets).toHaveLength(48);
  for (const { id, category } of sets)
    expect(category).toBe({ 128: 1, 192: 3, 256: 5 }[id.split('-')[2]]);
});

describe('the one-way functions', () => {
  const createAscendingHex = (bytes) => toHex(Uint8Array.from({ length: bytes }, (_, i) => i));
  const BLOCK = '00112233445566778899aabbccddeeff';

  // Appendices B and C. The examples in C have a zero S-box input, so key generation rejects them.
  // prettier-ignore
  const FIPS_197 = [
    [128, '2b7e151628aed2a6abf7158809cf4f3c', '3243f6a8885a308d313198a2e0370734', '3925841d02dc09fbdc118597196a0b32'],
    [128, createAscendingHex(16), BLOCK, '69c4e0d86a7b0430d8cdb78070b4c55a'],
    [192, createAscendingHex(24), BLOCK, 'dda97ca4864cdfe06eaf70a0ec0d7191'],
    [256, createAscendingHex(32), BLOCK, '8ea2b7ca516745bfeafc49904b496089'],
  ];

  test.each(['ref', 'avx2'])("%s reproduces FIPS 197's examples", async (name) => {
    for (const [bits, key, input, output] of FIPS_197) {
      const blocks = bits === 128 ? 1 : 2;
      const args = [`banquet-aes-${bits}-n16`, key + input.repeat(blocks)];
      expect((await runTool(nativeTargets[name], 'test-cipher', args)).toLowerCase()).toBe(
        `y = ${output.repeat(blocks)}\n`,
      );
    }
  });

  const encryptAes = (key, blocks) =>
    createCipheriv(`aes-${8 * key.length}-ecb`, key, null).update(blocks);

  test.each([
    ['aes-128', encryptAes],
    ['aes-192', encryptAes],
    ['aes-256', encryptAes],
    ['emaes-128', (k, x) => encryptAes(x, k).map((byte, i) => byte ^ k[i])],
  ])('the public key of %s matches node:crypto', async (name, oneWayFunction) => {
    const { publicKey, secretKey } = await generateKeyPair(`banquet-${name}-n16`);
    const pair = publicKey.toBytes();
    const k = secretKey.toBytes().subarray(0, -pair.length);
    const x = pair.subarray(0, pair.length / 2);
    expect(toHex(pair)).toBe(toHex(x) + toHex(oneWayFunction(k, x)));
  });

  // x is 0. The values of y are from the Python model that produced banquet.json's invalid keys.
  test.each([
    ['emaes', 'e4440cf0910a4ef38747598d9bf7610b'],
    ['emlsaes', 'a13bc928e9662908ccfd19e02f89147b'],
  ])('the public key schedule of %s may have a zero S-box input', async (name, y) => {
    const id = `banquet-${name}-128-n16`;
    const x = '00'.repeat(16);
    const seed = fromHex(`628e79cf7948cd1ca156cee7631a3446${x}`);
    const { publicKey, secretKey } = await hazmat.keygen(id, seed);
    expect(toHex(publicKey)).toBe(x + y);
    const signature = await hazmat.sign(id, secretKey, seed);
    expect(await hazmat.verify(id, publicKey, seed, signature)).toBe(true);
  });
});

test('seeded key generation returns the first candidate that is not rejected', async () => {
  const id = 'banquet-aes-256-n16';
  const seed = createSampleBytes(32, 'drawn again');
  const deriveCandidate = (counter) =>
    computeShake256(64, 'headsign keygen', [id.length], id, seed, encodeLittleEndian(counter, 4));
  const { secretKey } = await generateKeyPair(id, { seed });
  const acceptedSeed = toHex(secretKey.toBytes().subarray(0, 64));
  let counter = 0;
  for (; toHex(deriveCandidate(counter)) !== acceptedSeed; counter++)
    await expectError(hazmat.keygen(id, deriveCandidate(counter)), 'SEED_REJECTED');
  expect(counter).toBeGreaterThan(0);
});

test.each(readVectorFile('banquet').rejected)('rejects $why', async ({ set: id, ...record }) => {
  const [key, message, signature] = [record.publicKey, record.message, record.signature].map(
    fromHex,
  );
  expect(signature).toHaveLength(algorithms[id].maxSignatureBytes);
  expect(await (await importPublicKey(id, key)).verify({ message, signature })).toBe(false);
  for (const build of BUILDS)
    expect(await hazmat.verify(id, key, message, signature, { build })).toBe(false);
});

const createBanquetLayout = (name, tau, sboxBytes, m1, m2, lambda) =>
  createLayout(`banquet-${name}`, tau, {
    keyOffset: 16,
    inverseOffsets: sboxBytes * m1 * m2,
    productOffsets: (m2 + 1) * lambda,
    c: lambda,
    a: m1 * lambda,
    b: m1 * lambda,
  });

defineFieldTests(createBanquetLayout('aes-128-n16', 41, 1, 10, 20, 4));
defineFieldTests(createBanquetLayout('emlsaes-128-n16', 41, 4, 5, 8, 4));
defineAbsentSiblingTests(createBanquetLayout('lsaes-128-n31', 35, 4, 5, 10, 4), 30, [0]);
defineAbsentSiblingTests(createBanquetLayout('emaes-128-n107', 24, 1, 10, 16, 6), 106, [0, 2, 4]);
defineKeyTests(
  'banquet',
  ['aes-128', 'emaes-128', 'emlsaes-128', 'lsaes-192'].map((name) => `banquet-${name}-n16`),
);
defineBaselineTests(['banquet-emlsaes-128-n16', 'banquet-emaes-128-n107']);
defineTagTests([16, 31, 64, 128].map((parties) => `banquet-lsaes-128-n${parties}`));

test('resamples R only at an excluded point, and checks every byte of h1 and h3 and every inner product', async () => {
  const ids = ['banquet-aes-128-n16', 'banquet-lsaes-192-n16', 'banquet-emaes-128-n107'];
  expect(await runTool(nativeTargets.avx2, 'test-provers', ids)).toMatch(/^\d+ checks passed/);
});
