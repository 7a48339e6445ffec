// Checks the hedged coins of the C library against the formula of docs/api.md computed with
// node:crypto.
import * as hazmat from 'headsign/hazmat';
import { expect, test } from 'vitest';
import { nativeTargets, runTool } from '../../scripts/lib/native.ts';
import { computeShake256, deriveCoins, encodeUtf8, fromHex, toHex } from '../support/library.ts';
import { buildCases, levelSets, variantSets } from '../support/targets.ts';

const message = encodeUtf8('abc');

test.each([
  ...buildCases(['avx2'], levelSets),
  ...buildCases(
    ['ref', 'm4'],
    variantSets.filter(({ deterministic }) => !deterministic),
  ),
])('headsign_sign derives the documented coins for $id on $target', async ({ target, id, set }) => {
  const output = await runTool(nativeTargets[target], 'test-coins', [id]);
  const { secretKey, fresh, freshSignature, coins, coinsSignature } = Object.fromEntries(
    [...output.matchAll(/^(\w+) = (\w*)$/gm)].map(([, name, hex]) => [name, fromHex(hex)]),
  );
  const signWithRandomBytes = async (bytes) => {
    const derived = deriveCoins(set, coins.length, 'headsign coins', secretKey, bytes, message);
    return toHex(await hazmat.sign(id, secretKey, message, derived));
  };
  expect(toHex(freshSignature)).toBe(await signWithRandomBytes(fresh));
  expect(toHex(coinsSignature)).toBe(
    await signWithRandomBytes(coins.length === 32 ? coins : computeShake256(32, coins)),
  );
});
