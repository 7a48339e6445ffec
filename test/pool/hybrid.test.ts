// Checks hybrid signatures from a pool against a reference implementation that uses node:crypto.
import { expect, test } from 'vitest';
import { composeHybrid } from '../support/hybrid.ts';
import { createSampleBytes, encodeUtf8, flipBit, ID } from '../support/library.ts';
import { headsign, openPool } from './support.ts';

const seed = createSampleBytes(32);
const composed = await composeHybrid(ID, seed);
const message = encodeUtf8('pooled');
const context = encodeUtf8('purpose');

test('a pool generates, signs and verifies a hybrid', async () => {
  const pool = openPool({ size: 1 });
  const { publicKey, secretKey } = await pool.generateKeyPair(composed.id, { seed });
  expect(secretKey.toBytes()).toEqual(composed.secretKey);

  const input = { message, context };
  const streamed = { ...input, hash: 'SHAKE256' };
  const signature = await pool.signStream(secretKey, [message], { context });
  expect(await composed.verify(streamed, signature)).toBe(true);
  expect(await pool.verifyStream(publicKey, { source: [message], context, signature })).toBe(true);
  expect(await pool.verify(publicKey, { ...input, signature })).toBe(false);

  const pending = pool.sign(secretKey, message, { context });
  secretKey.destroy();
  expect(await composed.verify(input, await pending)).toBe(true);
});

test('verifyMany verifies both components of each hybrid, among other keys, from its own copies', async () => {
  const nonHybrid = await headsign.generateKeyPair(ID);
  const validPairs = [
    [
      await headsign.importPublicKey(composed.id, composed.publicKey),
      await composed.sign({ message }),
    ],
    [nonHybrid.publicKey, await nonHybrid.secretKey.sign(message)],
  ];
  const items = Array.from({ length: 71 }, (_, i) => {
    const [publicKey, signature] = validPairs[i % 2];
    const bit = [undefined, 9, 8 * signature.length - 100][i % 3];
    const changed = bit === undefined ? signature.slice() : flipBit(signature, bit);
    return { publicKey, message: message.slice(), signature: changed };
  });
  const progress = [];
  const results = openPool().verifyMany(items, { onProgress: (count) => progress.push(count) });
  for (const item of items) [item.message, item.signature].forEach((bytes) => bytes.fill(0));
  expect(await results).toEqual(items.map((_, i) => i % 3 === 0));
  expect(progress.at(-1)).toBe(71);
});
