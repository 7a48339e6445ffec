import { generateKeyPair, importKeySet, importPublicKey } from 'headsign';
import { exportKeySet, keyId, verifyJws } from 'headsign/jose';
import { calculateJwkThumbprint } from 'jose';
import { expect, test, vi } from 'vitest';
import { importFreshLibrary, expectError, familySets } from '../support/library.ts';
import { buildToken, createPublicKeys, HYBRID_ID, OTHER_ID, createKeyPair } from './support.ts';

const [alice, bob] = await Promise.all([createKeyPair('alice'), createKeyPair('bob', OTHER_ID)]);

test.each([...familySets.map(({ id }) => id), HYBRID_ID])(
  'the key id of %s is the thumbprint that jose computes',
  async (id) => {
    const { publicKey } = await generateKeyPair(id);
    expect(await keyId(publicKey)).toBe(await calculateJwkThumbprint(publicKey.toJwk()));
  },
);

test("a JWK's own kid is ignored", async () => {
  const key = await importPublicKey({ ...alice.publicKey.toJwk(), kid: bob.kid });
  expect(await keyId(key)).toBe(alice.kid);
});

test('100 concurrent first calls hash each key once', async () => {
  const keys = await createPublicKeys(50);
  const token = await buildToken(await createKeyPair('7'), {});
  const digest = vi.spyOn(crypto.subtle, 'digest');
  await Promise.all(Array.from({ length: 100 }, () => verifyJws([...keys], token)));
  await keyId(keys[0]);
  await exportKeySet(keys);
  expect(digest).toHaveBeenCalledTimes(keys.length);
});

test('a frozen key set is not traversed again', async () => {
  const get = vi.fn(Reflect.get);
  const keys = new Proxy(Object.freeze([bob.publicKey, alice.publicKey]), { get });
  const token = await buildToken(alice, {});
  await verifyJws(keys, token);
  expect(get).toHaveBeenCalled();
  get.mockClear();
  await verifyJws(keys, token);
  expect(get).not.toHaveBeenCalled();
});

test('a change to the array takes effect at the next call', async () => {
  const keys = [alice.publicKey];
  const token = await buildToken(alice, {});
  await verifyJws(keys, token);
  keys[0] = bob.publicKey;
  await expectError(verifyJws(keys, token), 'UNKNOWN_KEY');
  keys.push(alice.publicKey);
  expect((await verifyJws(keys, token)).key).toBe(alice.publicKey);
  keys.pop();
  await expectError(verifyJws(keys, token), 'UNKNOWN_KEY');
});

test('a key set contains each key once, with its kid, and imports again', async () => {
  const duplicate = await importPublicKey(alice.publicKey.toJwk());
  const set = await exportKeySet([alice.publicKey, bob.publicKey, duplicate]);
  const toKeySetEntry = ({ publicKey, kid }) => ({ ...publicKey.toJwk(), kid });
  expect(set).toEqual({ keys: [toKeySetEntry(alice), toKeySetEntry(bob)] });
  const keys = await importKeySet(JSON.parse(JSON.stringify(set)));
  expect(await Promise.all(keys.map(keyId))).toEqual([alice.kid, bob.kid]);
  expect(await exportKeySet(bob.publicKey)).toEqual({ keys: [toKeySetEntry(bob)] });
  expect(await exportKeySet([])).toEqual({ keys: [] });
});

test.each([
  ['a secret key', alice.secretKey, /secretKey\.publicKey/],
  ['a JWK', alice.secretKey.toJwk(), /importPublicKey/],
  ['a promise', Promise.resolve(alice.publicKey), /await the promise/],
  ['undefined', undefined, /must be a PublicKey.*received undefined/],
])('%s is rejected as a public key', async (_, value, message) => {
  for (const call of [keyId(value), exportKeySet(value), exportKeySet([bob.publicKey, value])]) {
    expect((await expectError(call, 'INVALID_ARGUMENT')).message).toMatch(message);
  }
});

test('keyId accepts a key from another copy of the library', async () => {
  const other = await importFreshLibrary();
  expect(await keyId(await other.importPublicKey(alice.publicKey.toJwk()))).toBe(alice.kid);
});

test('without WebCrypto there is no key id, and the failure is not cached', async () => {
  const key = await importPublicKey(alice.publicKey.toJwk());
  vi.stubGlobal('crypto', {});
  await expectError(keyId(key), 'WEBCRYPTO_UNAVAILABLE');
  await expectError(exportKeySet(key), 'WEBCRYPTO_UNAVAILABLE');
  vi.unstubAllGlobals();
  expect((await exportKeySet(key)).keys).toHaveLength(1);
  expect(await keyId(key)).toBe(alice.kid);
});
