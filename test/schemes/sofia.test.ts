import { createHash } from 'node:crypto';
import * as hazmat from 'headsign/hazmat';
import { algorithms, importPublicKey } from 'headsign/sofia';
import { describe, expect, test } from 'vitest';
import {
  BUILDS,
  concatBytes,
  expectError,
  flipBit,
  encodeLittleEndian,
  createSampleBytes,
  fromHex,
  getVectors,
} from '../support/library.ts';

const ID = 'sofia-4-128';
const [ROUNDS, RECORD_BYTES, SIGNATURE_BYTES] = [438, 288, 126_176];
const SAMPLES_PER_BLOCK = 4 * 168;

const H = (length, ...parts) =>
  createHash('shake128', { outputLength: length })
    .update(concatBytes(...parts))
    .digest();
const createZeros = (length) => new Uint8Array(length);

function deriveChallenges(digest) {
  const stream = H(1024, digest);
  let bitIndex = 0;
  const readBit = () => (stream[bitIndex >> 3] >> (bitIndex++ & 7)) & 1;
  const alphas = [];
  while (alphas.length < ROUNDS) {
    const alpha = readBit() + 2 * readBit();
    if (alpha !== 3) alphas.push(alpha);
  }
  return { sampleCount: bitIndex / 2, alphas, bs: alphas.map(readBit) };
}

const [record] = getVectors(algorithms[ID]);
const [publicKey, secretKey] = [fromHex(record.publicKey), fromHex(record.secretKey)];
const message = fromHex(record.message);
const signature = await hazmat.sign(ID, secretKey, message);

// With the masks r0 = t0 = e0 = 0, r1 is s and every other vector is zero. A prover therefore needs
// no field arithmetic, and can respond to the challenges of any digest.
const s = H(64, secretKey).subarray(32);
const COMMITMENTS = [H(32, createZeros(96)), H(32, s, createZeros(32))];
const BLINDED_FIRST_RESPONSES = Array(3).fill(H(64, createZeros(64)));
const SECOND_RESPONSES = [createZeros(32), s];
const BLINDED_SECOND_RESPONSES = SECOND_RESPONSES.map((response) => H(32, response));

function computeZeroMaskDigest(message) {
  const repeatForRounds = (...parts) => concatBytes(...Array(ROUNDS).fill(concatBytes(...parts)));
  const sections = [
    repeatForRounds(...COMMITMENTS),
    repeatForRounds(...BLINDED_FIRST_RESPONSES),
    repeatForRounds(...BLINDED_SECOND_RESPONSES),
  ];
  return H(32, publicKey, ...sections, message);
}

function createZeroMaskProof(digest) {
  const { alphas, bs } = deriveChallenges(digest);
  const records = alphas.flatMap((alpha, j) => [
    ...BLINDED_FIRST_RESPONSES.with(alpha, createZeros(64)),
    ...BLINDED_SECOND_RESPONSES.with(bs[j], SECOND_RESPONSES[bs[j]]),
    COMMITMENTS[1 - bs[j]],
  ]);
  return concatBytes(digest, ...records);
}

test('deriveChallenges matches a test vector that needs a second Keccak block', () => {
  const { sampleCount, alphas, bs } = deriveChallenges(
    concatBytes(fromHex('79ac510a'), createZeros(28)),
  );
  expect(sampleCount).toBe(677);
  expect(createHash('sha256').update(concatBytes(alphas, bs)).digest('hex')).toBe(
    '63d15362e9473382b59c9765da81eb7ea13a0a7e684f2a10791b60c0389aae07',
  );
});

test('rejects a public key if and only if v is zero', async () => {
  const weak = publicKey.slice().fill(0, 32);
  await expectError(importPublicKey(ID, weak), 'INVALID_KEY');
  await expectError(hazmat.verify(ID, weak, message, signature), 'INVALID_KEY');
  await expectError(importPublicKey(ID, createZeros(64)), 'INVALID_KEY');
  for (const bit of [256, 511])
    expect((await importPublicKey(ID, flipBit(weak, bit))).toBytes()).toEqual(flipBit(weak, bit));
});

test('rejects nonempty coins, and keys of an incorrect length', async () => {
  await expectError(hazmat.sign(ID, secretKey, message, createSampleBytes(1)), 'INVALID_ARGUMENT');
  for (const resize of [(key) => key.subarray(0, -1), (key) => concatBytes(key, [0])]) {
    await expectError(hazmat.sign(ID, resize(secretKey), message), 'INVALID_KEY');
    await expectError(hazmat.verify(ID, resize(publicKey), message, signature), 'INVALID_KEY');
  }
});

describe.each(BUILDS)('the %s module', (build) => {
  const verifySignature = (bytes, key = publicKey, signed = message) =>
    hazmat.verify(ID, key, signed, bytes, { build });

  test('requires the exact signature length', async () => {
    expect(await verifySignature(signature)).toBe(true);
    const padded = concatBytes(signature, createZeros(RECORD_BYTES));
    for (const length of [
      0,
      31,
      32,
      ...[-RECORD_BYTES, -1, 1, RECORD_BYTES].map((delta) => SIGNATURE_BYTES + delta),
    ])
      expect(await verifySignature(padded.subarray(0, length)), `${length} bytes`).toBe(false);
  });

  test('accepts the proof with zero masks', async () => {
    expect(await verifySignature(createZeroMaskProof(computeZeroMaskDigest(message)))).toBe(true);
  });

  test('compares every byte of the digest', async () => {
    // Each proof responds correctly to the corrupted digest's challenges, so the verifier recomputes
    // the original digest and only the final comparison fails.
    const digest = computeZeroMaskDigest(message);
    for (let byte = 0; byte < 32; byte++) {
      const proof = createZeroMaskProof(flipBit(digest, 8 * byte + (byte % 8)));
      expect(await verifySignature(proof), `byte ${byte}`).toBe(false);
    }
  });

  test('samples first challenges that need a second Keccak block', async () => {
    // About 4 messages in a billion require a second block of challenge samples. `rareMessage` was
    // found by exhaustive search.
    const rareMessage = encodeLittleEndian(2_045_680_178, 8);
    const digest = computeZeroMaskDigest(rareMessage);
    expect(deriveChallenges(digest).sampleCount).toBeGreaterThan(SAMPLES_PER_BLOCK);
    expect(await verifySignature(createZeroMaskProof(digest), publicKey, rareMessage)).toBe(true);
  });

  test('rejects a flipped bit in each vector of a record, under each pair of challenges', async () => {
    const { alphas, bs } = deriveChallenges(signature.subarray(0, 32));
    const pairs = alphas.map((alpha, j) => 2 * alpha + bs[j]);
    const rounds = [0, 1, 2, 3, 4, 5].map((pair) => pairs.indexOf(pair));
    expect(rounds).not.toContain(-1);
    for (const j of [...rounds, ROUNDS - 1]) {
      for (let offset = 0; offset < RECORD_BYTES; offset += 32) {
        const bit = 8 * (32 + RECORD_BYTES * j + offset) + ((41 * j + 3 * offset) % 256);
        expect(await verifySignature(flipBit(signature, bit)), `round ${j}, offset ${offset}`).toBe(
          false,
        );
      }
    }
  });

  test('rejects a flipped bit in each byte of the public key', async () => {
    for (let byte = 0; byte < 64; byte++)
      expect(
        await verifySignature(signature, flipBit(publicKey, 8 * byte + (byte % 8))),
        `${byte}`,
      ).toBe(false);
  });
});
