// Runs the committed modules on different secrets, with the same public values, and compares traces.
import { readFileSync } from 'node:fs';
import * as hazmat from 'headsign/hazmat';
import { generateKeyPair } from 'headsign';
import { describe, expect, test } from 'vitest';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import {
  BUILDS,
  ID,
  getModuleSizes,
  createSampleBytes,
  encodeUtf8,
  fromHex,
  getVectors,
} from '../support/library.ts';
import { createScratchDirectory } from '../support/scratch.ts';
import { variantSets } from '../support/targets.ts';
import { createTracer } from '../support/trace.ts';
import { buildVariant, LEAKS } from '../support/variant-build.ts';

const directory = createScratchDirectory();
const message = encodeUtf8('constant time');

async function createSecrets(set, label) {
  const sizes = getModuleSizes(set);
  const { secretKey } = await generateKeyPair(set.id, { seed: createSampleBytes(32, label) });
  const fill = { zeros: 0, ones: 255 }[label];
  const createBytes = (length) =>
    fill === undefined ? createSampleBytes(length, label) : new Uint8Array(length).fill(fill);
  return {
    seed: createBytes(sizes.seed),
    secretKey: secretKey.toBytes(),
    coins: createBytes(sizes.coins),
  };
}

/** Returns a function that calls every export that processes a secret, and returns the statuses. */
const createSecretCalls =
  (set, { seed, secretKey, coins }) =>
  (wasm, allocateBuffer) => {
    const sizes = getModuleSizes(set);
    const scheme = wasm.find(allocateBuffer(encodeUtf8(`${set.id}\0`)));
    const [key, out, hash] = [
      allocateBuffer(secretKey),
      allocateBuffer(set.maxSignatureBytes),
      allocateBuffer(wasm.hash_bytes()),
    ];
    const workspace = allocateBuffer(wasm.size(scheme, 7));
    const signed = [allocateBuffer(message), message.length];
    const statuses = [
      wasm.keygen(scheme, out, allocateBuffer(set.secretKeyBytes), allocateBuffer(seed), workspace),
      wasm.public_key(scheme, out, key, workspace),
      wasm.sign(scheme, out, key, 0, ...signed, allocateBuffer(coins), workspace),
    ];
    if (sizes.prepared > 0) {
      const state = allocateBuffer(sizes.prepared);
      statuses.push(wasm.prepare(scheme, state, key, 0, allocateBuffer(coins), workspace));
      statuses.push(wasm.sign_prepared(scheme, out, state, key, 0, ...signed, workspace));
    }
    if (sizes.coins > 0) {
      for (const isPrepared of [0, 1]) {
        wasm.derive_coins(scheme, out, isPrepared, key, allocateBuffer(seed), ...signed);
      }
    }
    // Key seeds are derived with these exports.
    wasm.hash_init(hash, 0);
    wasm.hash_update(hash, allocateBuffer(secretKey), secretKey.length);
    wasm.hash_final(hash, out, 200);
    return statuses;
  };

/**
 * Whether the secrets derived from any of `labels` produce a different trace than the secrets of
 * the first test vector.
 */
async function hasTimingLeak(bytes, set, labels) {
  const traceCall = createTracer(bytes);
  const [record] = getVectors(set);
  const secrets = { seed: fromHex(record.seed), coins: fromHex(record.coins) };
  const { publicKey, secretKey } = await hazmat.keygen(set.id, secrets.seed);
  secrets.secretKey = secretKey;
  const first = traceCall(createSecretCalls(set, secrets));
  expect(Math.min(...first.result)).toBe(0);
  expect(first.stepCount).toBeGreaterThan(100_000);

  // If a secret were declassified, replaying it in the other runs would hide a leak.
  const declassified = Buffer.concat(first.declassified);
  const words = [secretKey.subarray(4, 12), secretKey.subarray(-12, -4)];
  const secret = words.find((word) => !Buffer.from(publicKey).includes(word));
  expect(declassified.includes(secret)).toBe(false);

  for (const label of labels) {
    const other = traceCall(
      createSecretCalls(set, await createSecrets(set, label)),
      first.declassified,
    );
    if (other.trace !== first.trace || other.stepCount !== first.stepCount) return true;
  }
  return false;
}

describe.each(variantSets)('$id', (set) => {
  test.each(BUILDS)('the %s module is constant time', async (build) => {
    const bytes = readFileSync(resolveFromRoot(`wasm/${set.family}-${build}.wasm`));
    expect(await hasTimingLeak(bytes, set, ['zeros', 'ones', 'random'])).toBe(false);
  });
});

test.each(Object.keys(LEAKS))('an injected secret-dependent %s is detected', async (kind) => {
  const buildDirectory = await buildVariant(directory, {
    preset: 'wasm-simd',
    targets: ['mirith'],
    faults: [LEAKS[kind]],
  });
  const set = variantSets.find(({ id }) => id === ID);
  expect(
    await hasTimingLeak(readFileSync(`${buildDirectory}/mirith.wasm`), set, [
      'zeros',
      'ones',
      'random',
    ]),
  ).toBe(true);
});
