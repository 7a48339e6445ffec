import { generateKeyPair } from 'headsign';
import * as hazmat from 'headsign/hazmat';
import { expect, test, vi } from 'vitest';
import { computeDigest, createSampleBytes, expectError, ID } from '../support/library.ts';
import { describeMisuse } from '../support/misuse.ts';

const pair = await generateKeyPair(ID, { seed: createSampleBytes(32) });
const { publicKey, secretKey } = pair;

describeMisuse(pair, () => ({
  sign: (...args) => secretKey.sign(...args),
  signDigest: (request) => secretKey.signDigest(request),
  signStream: (...args) => secretKey.signStream(...args),
  verify: (request) => publicKey.verify(request),
  verifyDigest: (request) => publicKey.verifyDigest(request),
  verifyStream: (request) => publicKey.verifyStream(request),
}));

test('a Map as the options is INVALID_ARGUMENT instead of being ignored', async () => {
  const options = new Map([['seed', createSampleBytes(32)]]);
  await expectError(generateKeyPair(ID, options), 'INVALID_ARGUMENT');
  await expectError(
    (await hazmat.prepareSigner(secretKey)).sign(createSampleBytes(1), options),
    'INVALID_ARGUMENT',
  );
  await expectError(hazmat.keygen(ID, createSampleBytes(32), options), 'INVALID_ARGUMENT');
});

test("subarray and slice are never called on a caller's array, which Firefox denies", async () => {
  const [seed, data] = [createSampleBytes(32), createSampleBytes(200_000)];
  const digest = computeDigest('SHAKE256', data);
  const prototype = Object.getPrototypeOf(Uint8Array.prototype);
  for (const name of ['subarray', 'slice']) {
    const original = prototype[name];
    vi.spyOn(prototype, name).mockImplementation(function (...args) {
      if ([seed.buffer, data.buffer].includes(this.buffer)) throw new Error('Permission denied');
      return original.apply(this, args);
    });
  }
  for (const id of [ID, `${ID}+ed25519`]) {
    const generated = await generateKeyPair(id, { seed });
    const signature = await generated.secretKey.signStream([data]);
    expect(await generated.publicKey.verifyDigest({ hash: 'SHAKE256', digest, signature })).toBe(
      true,
    );
  }
});

test.each([ID, `${ID}+ed25519`])('no signer of %s signs its JWS signing input', async (id) => {
  const { secretKey } = await generateKeyPair(id);
  const message = Buffer.from(`${Buffer.from(`{"alg":"${id}"}`).toString('base64url')}.e30`);
  for (const signer of [secretKey, await hazmat.prepareSigner(secretKey)]) {
    await expectError(signer.sign(message), 'RESERVED_PREFIX');
  }
});
