import { readFileSync } from 'node:fs';
import * as hazmat from 'headsign/hazmat';
import { algorithms, importPublicKey, importSecretKey } from 'headsign/mirith';
import { describe, expect, test } from 'vitest';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import {
  BUILDS,
  concatBytes,
  expectError,
  readModuleBytes,
  createSampleBytes,
  fromHex,
} from '../support/library.ts';
import { verifyWithWeakKey } from '../support/weak-keys.ts';

/** The paper's MinRank instances. */
const LEVELS = [
  { level: 'Ia', seedBytes: 16, n: 15, r: 6 },
  { level: 'Ib', seedBytes: 16, n: 16, r: 4 },
  { level: 'IIIa', seedBytes: 24, n: 19, r: 8 },
  { level: 'IIIb', seedBytes: 24, n: 19, r: 6 },
  { level: 'Va', seedBytes: 32, n: 21, r: 7 },
  { level: 'Vb', seedBytes: 32, n: 22, r: 6 },
];
const [OK, WEAK_KEY] = [0, -3];

const createRange = (n) => Array.from({ length: n }, (_, i) => i);

function multiplyGf16(a, b) {
  let product = 0;
  for (; b; b >>= 1, a = (a << 1) ^ (a & 8 ? 0x13 : 0)) product ^= b & 1 ? a : 0;
  return product;
}

function createPermutation(n, label) {
  const sortKeys = createSampleBytes(n, label);
  return createRange(n).sort((i, j) => sortKeys[i] - sortKeys[j]);
}

/**
 * Returns an n x n matrix of exactly `rank`: the product of two triangular factors with nonzero
 * diagonals, with permuted rows and columns. An off-diagonal entry of a factor is sampled with
 * probability `density` / 16, and is otherwise zero.
 */
function createMatrixOfRank(n, rank, density, label) {
  const createFactor = (name) => {
    const bytes = createSampleBytes(n * n, `${label} ${name}`);
    return (i, k) => {
      const byte = bytes[i * n + k];
      if (i === k) return 1 + (byte % 15);
      return i > k && byte >> 4 < density ? byte & 15 : 0;
    };
  };
  const [left, right] = [createFactor('left'), createFactor('right')];
  const columns = createPermutation(n, `${label} columns`);
  return createPermutation(n, `${label} rows`).map((i) =>
    columns.map((j) =>
      createRange(rank).reduce((sum, k) => sum ^ multiplyGf16(left(i, k), right(j, k)), 0),
    ),
  );
}

/** Serializes `rows` in column-major order, except that an odd last row comes at the end. */
function serializeMatrix(rows) {
  const pairedRows = rows.slice(0, rows.length & ~1);
  const nibbles = [
    ...createRange(rows.length).flatMap((j) => pairedRows.map((row) => row[j])),
    ...rows.slice(pairedRows.length).flat(),
  ];
  return createRange(Math.ceil(nibbles.length / 2)).map(
    (i) => nibbles[2 * i] | (nibbles[2 * i + 1] << 4),
  );
}

/** Returns a function that calls headsign_check_public_key for `id` in the module of `build`. */
function createKeyChecker(build, id) {
  const wasm = new WebAssembly.Instance(new WebAssembly.Module(readModuleBytes('mirith', build)))
    .exports;
  wasm.memory.grow(1);
  const writeToHeap = (bytes) => {
    new Uint8Array(wasm.memory.buffer).set(bytes, wasm.heap_base());
    return wasm.heap_base();
  };
  const algorithm = wasm.find(writeToHeap(concatBytes(id, [0])));
  return (publicKey) => wasm.check_public_key(algorithm, writeToHeap(publicKey));
}

describe.each(LEVELS)('at level $level', ({ level, seedBytes, n, r }) => {
  const id = `mirith-hypercube-${level}-fast`;
  const encodePublicKey = (M_0) => concatBytes(createSampleBytes(seedBytes), serializeMatrix(M_0));

  test.each(BUILDS)('the %s module returns WEAK_KEY exactly if rank(M_0) <= r', (build) => {
    const checkPublicKey = createKeyChecker(build, id);
    for (const rank of [...createRange(r + 3), n]) {
      // Sparse matrices have zero rows and columns, and pivots at arbitrary positions.
      for (const density of [0, 1, 2, 4, 8, 16]) {
        const label = `rank ${rank}, density ${density}`;
        const status = checkPublicKey(encodePublicKey(createMatrixOfRank(n, rank, density, label)));
        expect(status, label).toBe(rank <= r ? WEAK_KEY : OK);
      }
    }
  });

  test('import rejects rank(M_0) = r in public and secret keys of every parameter set', async () => {
    const [weakKey, validKey] = [r, r + 1].map((rank) =>
      encodePublicKey(createMatrixOfRank(n, rank, 16, level)),
    );
    const ids = Object.keys(algorithms).filter((setId) => setId.includes(`-${level}-`));
    expect(ids).toHaveLength(6);
    for (const setId of ids) {
      expect((await importPublicKey(setId, validKey)).toBytes()).toEqual(validKey);
      await expectError(importPublicKey(setId, weakKey), 'INVALID_KEY');
      await expectError(
        importSecretKey(setId, concatBytes(createSampleBytes(seedBytes), weakKey)),
        'INVALID_KEY',
      );
    }
  });

  test('import rejects every public key of one repeated byte', async () => {
    for (const byte of createRange(256)) {
      const publicKey = new Uint8Array(algorithms[id].publicKeyBytes).fill(byte);
      await expectError(importPublicKey(id, publicKey), 'INVALID_KEY');
    }
  });
});

test('the all-0xff public key has a forgery, and is rejected', async () => {
  const forgery = JSON.parse(
    readFileSync(resolveFromRoot('test/vectors/mirith-erased-key.json'), 'utf8'),
  );
  const publicKey = fromHex(forgery.publicKey);
  expect(new Set(publicKey)).toEqual(new Set([0xff]));
  expect(
    verifyWithWeakKey(
      { id: forgery.set, build: 'simd', seedBytes: 16 },
      publicKey,
      fromHex(forgery.message),
      fromHex(forgery.signature),
    ),
  ).toBe(true);
  await expectError(importPublicKey(forgery.set, publicKey), 'INVALID_KEY');
  await expectError(
    hazmat.verify(forgery.set, publicKey, fromHex(forgery.message), fromHex(forgery.signature)),
    'INVALID_KEY',
  );
});
