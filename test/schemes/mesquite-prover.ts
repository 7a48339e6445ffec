// A reference prover for mesquite-I-fast that shares no code with the library. Unlike a signer, it
// accepts any solution s and responds to the challenge of any digest.
import { createHash } from 'node:crypto';
import { concatBytes } from '../support/library.ts';

export const [SEED_BYTES, DIGEST_BYTES, VECTOR_BYTES, n, N, M, TAU] = [16, 32, 22, 88, 8, 176, 51];

const computeXof = (length, ...parts) =>
  createHash('shake128', { outputLength: length })
    .update(concatBytes(...parts))
    .digest();
const createRange = (length) => Array.from({ length }, (_, i) => i);

// A vector is a BigInt, in which bits i and n + i encode element i.
const PLANE_MASK = (1n << BigInt(n)) - 1n;
const decodeVector = (bytes) => BigInt(`0x${Buffer.from(bytes).reverse().toString('hex')}`);
const encodeVector = (x) =>
  Buffer.from(x.toString(16).padStart(2 * VECTOR_BYTES, '0'), 'hex').reverse();
const sumVectors = (vectors) => vectors.reduce((a, b) => a ^ b, 0n);
const getElements = (x) =>
  createRange(n).map((i) => Number(((x >> BigInt(i)) & 1n) + 2n * ((x >> BigInt(n + i)) & 1n)));

function computeMultiples(x) {
  const high = x >> BigInt(n);
  const timesW = high | (((x & PLANE_MASK) ^ high) << BigInt(n));
  return [0n, x, timesW, x ^ timesW];
}

function sampleQuadraticMap(seed) {
  const stream = computeXof(16 * n * (n + 3), seed);
  let offset = -32;
  const readCoefficient = () => {
    offset += 32;
    return computeMultiples(
      decodeVector(concatBytes(...[offset, offset + 16].map((i) => stream.subarray(i, i + n / 8)))),
    );
  };
  const A = createRange(n).map((i) => createRange(i + 1).map(readCoefficient));
  const B = createRange(n).map(readCoefficient);
  const computeDotProduct = (row, x) =>
    row.reduce((total, multiples, j) => total ^ multiples[x[j]], 0n);
  return (vector) => {
    const x = getElements(vector);
    return (
      sumVectors(A.map((row, i) => computeMultiples(computeDotProduct(row, x))[x[i]])) ^
      computeDotProduct(B, x)
    );
  };
}

function computeCover(size, leaves) {
  const marked = new Set();
  for (const leaf of leaves) for (let k = size + leaf; k > 0; k >>= 1) marked.add(k);
  return createRange(2 * size).filter((k) => !marked.has(k) && marked.has(k >> 1));
}

/** Returns [j, hidden party] for the online executions, in ascending order of j. */
function readChallenge(stream) {
  const a = createRange(M);
  let offset = 0;
  for (let k = 0; k < TAU; offset += 4) {
    const product = stream.readUInt32LE(offset) * (M - k);
    if (product % 2 ** 32 >= (M - k) * 2 ** Math.clz32(M - k)) continue;
    const otherIndex = k + Math.floor(product / 2 ** 32);
    [a[k], a[otherIndex]] = [a[otherIndex], a[k]];
    k++;
  }
  return createRange(TAU)
    .map((k) => [a[k], stream[offset + 8 * k + 7] >> 5])
    .sort(([j], [otherIndex]) => j - otherIndex);
}

export function expandSecretKey(secretKey) {
  const bytes = computeXof(2 * SEED_BYTES + VECTOR_BYTES, secretKey);
  return {
    mapSeed: bytes.subarray(0, SEED_BYTES),
    signingSeed: bytes.subarray(SEED_BYTES, 2 * SEED_BYTES),
    s: decodeVector(bytes.subarray(2 * SEED_BYTES)),
  };
}

/** Commits to all executions. `getFields(h)` returns the named fields that respond to `h`. */
export function createProof({ mapSeed, signingSeed, s }, message) {
  const F = sampleQuadraticMap(mapSeed);
  const t = encodeVector(F(s));
  const H = (length, tag, ...data) =>
    computeXof(length, t, message, new Uint8Array(Uint16Array.from(tag).buffer), ...data);
  function expandTree(domain, size, root, j) {
    const nodes = [undefined, root];
    for (let k = 1; k < size; k++) {
      const children = H(2 * SEED_BYTES, [domain, k, j, 0], nodes[k]);
      nodes.push(children.subarray(0, SEED_BYTES), children.subarray(SEED_BYTES));
    }
    return nodes;
  }

  const seeds = expandTree(6, M, H(SEED_BYTES, [0, 0, 0, 0], signingSeed), 0);
  const merkle = [];
  const executions = createRange(M).map((j) => {
    const tree = expandTree(7, N, seeds[M + j], j);
    const shares = createRange(N).map((i) => H(2 * VECTOR_BYTES, [3, 0, j, i], tree[N + i]));
    const u = shares.map((share) => decodeVector(share.subarray(0, VECTOR_BYTES)));
    const v = shares.slice(0, -1).map((share) => decodeVector(share.subarray(VECTOR_BYTES)));
    v.push(F(sumVectors(u)) ^ sumVectors(v));
    const correction = encodeVector(v[N - 1]);
    const c = createRange(N).map((i) =>
      H(DIGEST_BYTES, [4, 0, j, i], tree[N + i], i === N - 1 ? correction : []),
    );
    const z = s ^ sumVectors(u);
    const image = F(z);
    const y = u.map((share, i) => encodeVector(F(share ^ z) ^ F(share) ^ image ^ v[i]));
    merkle[M + j] = H(DIGEST_BYTES, [5, 0, j, 0], ...y);
    return { tree, c, z: encodeVector(z), correction };
  });
  for (let k = M - 1; k > 0; k--)
    merkle[k] = H(DIGEST_BYTES, [8, k, 0, 0], merkle[2 * k], merkle[2 * k + 1]);

  function getFields(h) {
    const challenge = readChallenge(H(4096, [2, 0, 0, 0], h));
    const nodes = computeCover(
      M,
      challenge.map(([j]) => j),
    );
    const openings = challenge.flatMap(([j, p]) => {
      const { tree, c, z, correction } = executions[j];
      return [
        ...computeCover(N, [p]).map((k) => ({ name: `party node ${k} of ${j}`, bytes: tree[k] })),
        { name: `commitment of ${j}`, bytes: c[p] },
        { name: `z of ${j}`, bytes: z },
        p === N - 1
          ? { name: `no correction of ${j}`, bytes: [], omittedCorrection: correction }
          : { name: `correction of ${j}`, bytes: correction },
      ];
    });
    return [
      { name: 'h', bytes: h },
      ...nodes.map((k) => ({ name: `seed ${k}`, bytes: seeds[k] })),
      ...openings,
      ...nodes.toReversed().map((k) => ({ name: `Merkle node ${k}`, bytes: merkle[k] })),
    ];
  }

  const digest = H(DIGEST_BYTES, [1, 0, 0, 0], ...executions.flatMap(({ c }) => c), merkle[1]);
  return { publicKey: concatBytes(mapSeed, t), digest, getFields };
}

export const joinFields = (fields) => concatBytes(...fields.map(({ bytes }) => bytes));
