// The expected GGM trees are expanded from the coins of the authors' test vectors, with
// node:crypto.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import * as hazmat from 'headsign/hazmat';
import { readLayout } from '../../demo/page/inspect/layout.ts';
import {
  allSets,
  concatBytes,
  toHex,
  computeShake256,
  fromHex,
  getVectors,
} from '../support/library.ts';

const sets = allSets.filter(({ id }) =>
  /^mirith-.*(fast|short|-Ia-shorter|-Ia-shortest)$/.test(id),
);

async function reproduceVectorSignature(set) {
  const [vector] = getVectors(set);
  const [secretKey, message, coins] = [vector.secretKey, vector.message, vector.coins].map(fromHex);
  const signature = await hazmat.sign(set.id, secretKey, message, coins);
  expect(createHash('sha256').update(signature).digest('hex')).toBe(vector.signatureSha256);
  return { signature, coins };
}

test.each(sets)('$id: the opened seeds are the siblings of the hidden path', async (set) => {
  const { signature, coins } = await reproduceVectorSignature(set);
  const { repetitions, depth, fields } = readLayout(set.id, signature);
  const L = set.secretKeyBytes - set.publicKeyBytes;
  const salt = coins.subarray(0, 2 * L);
  expect(repetitions).toHaveLength(coins.length / L - 2);

  for (const [l, { hiddenLeaf, opened, commitment }] of repetitions.entries()) {
    let node = computeShake256(L, salt, coins.subarray((2 + l) * L, (3 + l) * L));
    let firstLeaf = 0;
    for (const [d, digit] of [...hiddenLeaf.toString(2).padStart(depth, '0')].entries()) {
      const pair = computeShake256(2 * L, salt, node);
      const children = [pair.subarray(0, L), pair.subarray(L)];
      const leafCount = 2 ** (depth - d - 1);
      expect(toHex(opened[d].bytes)).toBe(toHex(children[1 - digit]));
      expect(opened[d]).toMatchObject({
        leafCount,
        firstLeaf: firstLeaf + (1 - digit) * leafCount,
      });
      node = children[digit];
      firstLeaf += digit * leafCount;
    }
    const isLast = hiddenLeaf === 2 ** depth - 1;
    const fieldKinds = fields.filter(({ repetition }) => repetition === l).map(({ kind }) => kind);
    expect(fieldKinds.includes('correction')).toBe(!isLast);
    if (isLast) continue;
    const indices = new Uint8Array(Uint32Array.of(l, hiddenLeaf).buffer);
    const hash = createHash(`sha3-${16 * L}`).update(concatBytes(salt, indices, node));
    expect(toHex(commitment.bytes)).toBe(hash.digest('hex'));
  }
});

test('readLayout returns undefined for a signature of the wrong length', async () => {
  const { signature } = await reproduceVectorSignature(sets[0]);
  for (const length of [0, 40, 95, 96, signature.length - 1]) {
    expect(readLayout(sets[0].id, signature.subarray(0, length))).toBeUndefined();
  }
  expect(readLayout(sets[0].id, concatBytes(signature, [0]))).toBeUndefined();
});
