import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { encodeUtf8, expectError, ID } from '../support/library.ts';
import { describeMisuse } from '../support/misuse.ts';
import { createPool, headsign, openPool } from './support.ts';

const pair = await headsign.generateKeyPair(ID);
const { publicKey, secretKey } = pair;
const pool = createPool({ size: 1 });
afterAll(() => pool.close());

describeMisuse(pair, () => ({
  sign: (...args) => pool.sign(secretKey, ...args),
  signDigest: (request) => pool.signDigest(secretKey, request),
  signStream: (...args) => pool.signStream(secretKey, ...args),
  verify: (request) => pool.verify(publicKey, request),
  verifyDigest: (request) => pool.verifyDigest(publicKey, request),
  verifyStream: (request) => pool.verifyStream(publicKey, request),
}));

test('a signal or a Map as the options of a pool call is INVALID_ARGUMENT', async () => {
  const signal = AbortSignal.abort();
  await expectError(pool.verifyMany([], signal), 'INVALID_ARGUMENT');
  await expectError(pool.generateKeyPair(ID, signal), 'INVALID_ARGUMENT');
  await expectError(() => createPool(new Map([['size', 1]])), 'INVALID_ARGUMENT');
});

test('a new pool resolves verifyMany under fake timers that are never advanced', async () => {
  const message = encodeUtf8('pooled');
  const items = Array(20).fill({ publicKey, message, signature: await secretKey.sign(message) });
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  expect(await openPool().verifyMany(items)).toEqual(Array(20).fill(true));
});
