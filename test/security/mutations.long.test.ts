import { generateKeyPair, importPublicKey } from 'headsign';
import { describe, expect, test } from 'vitest';
import { selectLowestCost } from '../../scripts/families/selection.ts';
import { allSets, createSampleBytes, encodeUtf8 } from '../support/library.ts';

const message = encodeUtf8('every bit counts');

/** A SOFIA signature is a digest and 438 records with one layout, so its bytes are sampled. */
const shouldFlipByte = ({ family }, byte, length) =>
  family !== 'sofia' || byte < 32 + 288 || byte >= length - 288 || byte % 97 === 0;

describe.each(selectLowestCost(allSets, ({ family }) => family))('$id', (set) => {
  test('no flipped bit and no shorter length verifies', async () => {
    const { publicKey, secretKey } = await generateKeyPair(set.id, { seed: createSampleBytes(32) });
    const signature = await secretKey.sign(message);
    const accepted = [];
    for (let byte = 0; byte < signature.length; byte++) {
      if (await publicKey.verify({ message, signature: signature.subarray(0, byte) }))
        accepted.push(`length ${byte}`);
      for (let bit = 0; bit < 8 && shouldFlipByte(set, byte, signature.length); bit++) {
        signature[byte] ^= 1 << bit;
        if (await publicKey.verify({ message, signature })) accepted.push(`bit ${8 * byte + bit}`);
        signature[byte] ^= 1 << bit;
      }
      // Yields to the event loop, so that Vitest's worker can process its RPC messages.
      if (byte % 256 === 0) await new Promise(setImmediate);
    }
    expect(accepted).toEqual([]);
    expect(await publicKey.verify({ message, signature })).toBe(true);
  });
});

test('no signature verifies under another key or another parameter set', async () => {
  const keys = [];
  for (const { id } of allSets)
    keys.push(await generateKeyPair(id, { seed: createSampleBytes(32) }));
  const accepted = [];
  for (const { publicKey, secretKey } of keys) {
    const signature = await secretKey.sign(message);
    const others = [(await generateKeyPair(publicKey.algorithm)).publicKey];
    for (const { publicKey: other } of keys.filter((pair) => pair.publicKey !== publicKey)) {
      // Imports the bytes of `publicKey` as `other.algorithm`, or uses `other` if the import fails.
      others.push(await importPublicKey(other.algorithm, publicKey.toBytes()).catch(() => other));
    }
    for (const other of others) {
      if (await other.verify({ message, signature }))
        accepted.push(`${publicKey.algorithm} as ${other.algorithm}`);
    }
    expect(await publicKey.verify({ message, signature })).toBe(true);
    await new Promise(setImmediate);
  }
  expect(accepted).toEqual([]);
});
