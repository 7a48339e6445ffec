import { generateKeyPair } from 'headsign';
import * as hazmat from 'headsign/hazmat';
import { expect, test } from 'vitest';
import {
  buildMessageFrame,
  createSampleBytes,
  deriveCoins,
  encodeLittleEndian,
  encodeUtf8,
  expectError,
  ID,
  importFreshLibrary,
  stubRandom,
  toHex,
} from '../support/library.ts';

const { prepareSigner } = hazmat;
const message = encodeUtf8('prepared');
const { publicKey, secretKey } = await generateKeyPair(ID);

test('prepared coins use their own label and one counter across keys and entry points', async () => {
  const library = await importFreshLibrary();
  const family = await import('headsign/mirith');
  const bytes = secretKey.toBytes();
  const context = encodeUtf8('context');
  // Every preparation receives the same two random outputs, so only the counter distinguishes the
  // signers.
  stubRandom((n) => createSampleBytes(32, `request ${n % 2}`));
  for (const [counter, { importSecretKey }] of [library, library, family].entries()) {
    const prepared = await library.hazmat.prepareSigner(await importSecretKey(ID, bytes));
    const coins = deriveCoins(
      { id: ID },
      41 * 16,
      'headsign prepared coins',
      bytes,
      createSampleBytes(32, 'request 0'),
      encodeLittleEndian(counter, 8),
    );
    const expected = await hazmat.sign(ID, bytes, buildMessageFrame(context, message), coins);
    expect(toHex(await prepared.sign(message, { context }))).toBe(toHex(expected));
  }
});

test('a constant random source is rejected', async () => {
  stubRandom(() => createSampleBytes(32));
  await expectError(prepareSigner(secretKey), 'NO_RANDOMNESS');
});

test('signers may be used in any order, between other calls', async () => {
  const signers = await Promise.all([1, 2, 3].map(() => prepareSigner(secretKey)));
  for (const signer of signers.reverse()) {
    await secretKey.sign(createSampleBytes(100));
    expect(await publicKey.verify({ message, signature: await signer.sign(message) })).toBe(true);
  }
});

test('of two concurrent calls, the second is ALREADY_USED', async () => {
  const prepared = await prepareSigner(secretKey);
  const [first, second] = [prepared.sign(message), prepared.sign(encodeUtf8('other'))];
  await expectError(second, 'ALREADY_USED');
  expect(await publicKey.verify({ message, signature: await first })).toBe(true);
  await expectError(prepared.sign(message), 'ALREADY_USED');
});

test('a re-entrant call from a getter of the options is ALREADY_USED', async () => {
  const prepared = await prepareSigner(secretKey);
  let inner;
  const signature = await prepared.sign(message, {
    get context() {
      inner = expectError(prepared.sign(encodeUtf8('other')), 'ALREADY_USED');
      return undefined;
    },
  });
  expect(await inner).toBeDefined();
  expect(await publicKey.verify({ message, signature })).toBe(true);
});

test('discarding or a failed call consumes a signer', async () => {
  const [discarded, failed] = [await prepareSigner(secretKey), await prepareSigner(secretKey)];
  discarded.discard();
  discarded.discard();
  await expectError(discarded.sign(message), 'ALREADY_USED');
  await expectError(failed.sign('text'), 'INVALID_ARGUMENT');
  await expectError(failed.sign(message), 'ALREADY_USED');
});

test('a copy of a signer cannot sign', async () => {
  const prepared = await prepareSigner(secretKey);
  await expectError(Object.create(prepared).sign(message), 'INVALID_ARGUMENT');
  expect(await publicKey.verify({ message, signature: await prepared.sign(message) })).toBe(true);
});

test("destroying the key invalidates its signers, and no other key's", async () => {
  const destroyed = (await generateKeyPair(ID)).secretKey;
  const [invalidated, unaffected] = [
    await prepareSigner(destroyed),
    await prepareSigner(secretKey),
  ];
  destroyed.destroy();
  await expectError(invalidated.sign(message), 'KEY_DESTROYED');
  expect(await publicKey.verify({ message, signature: await unaffected.sign(message) })).toBe(true);
});

test('only hazmat prepares a signer, and only for a secret key', async () => {
  expect(secretKey.prepare).toBeUndefined();
  await expectError(prepareSigner(publicKey), 'INVALID_ARGUMENT');
  await expectError(prepareSigner(secretKey.toBytes()), 'INVALID_ARGUMENT');
});

test('using discards a signer at the end of its block', async () => {
  let escaped;
  {
    using signer = await prepareSigner(secretKey);
    escaped = signer;
  }
  await expectError(escaped.sign(message), 'ALREADY_USED');
});
