import { inspect } from 'node:util';
import {
  generateKeyPair,
  HeadsignError,
  importPublicKey,
  importSecretKey,
  isPublicKey,
  isSecretKey,
} from 'headsign';
import * as hazmat from 'headsign/hazmat';
import { expect, test } from 'vitest';
import {
  computeShake256,
  createSampleBytes,
  encodeLittleEndian,
  encodeUtf8,
  expectError,
  ID,
  importFreshLibrary,
  stubRandom,
  toHex,
} from '../support/library.ts';

const seed = createSampleBytes(32);
const { publicKey, secretKey } = await generateKeyPair(ID, { seed });
const other = await generateKeyPair(ID);
const jwk = secretKey.toJwk();
const toBase64url = (bytes) => Buffer.from(bytes).toString('base64url');
const message = encodeUtf8('keys');

test('a JWK is of type AKP, with the key bytes in base64url', () => {
  const pub = toBase64url(publicKey.toBytes());
  expect(publicKey.toJwk()).toStrictEqual({ kty: 'AKP', alg: ID, pub });
  expect(jwk).toStrictEqual({ kty: 'AKP', alg: ID, pub, priv: toBase64url(secretKey.toBytes()) });
});

test('import accepts a JWK with or without an id, and ignores unknown members', async () => {
  for (const id of [[], [ID]]) {
    const secret = await importSecretKey(...id, { ...jwk, kid: 'one' });
    expect(secret.toJwk()).toEqual(jwk);
    expect([secret.algorithm, secret.publicKey.algorithm]).toEqual([ID, ID]);
    const key = await importPublicKey(...id, { ...publicKey.toJwk(), use: 'sig' });
    expect(key.toBytes()).toEqual(publicKey.toBytes());
  }
});

const incrementLastCharacter = (value) =>
  value.slice(0, -1) + String.fromCharCode(value.charCodeAt(value.length - 1) + 1);
test.each(
  Object.entries({
    'another kty': { kty: 'OKP' },
    'no alg': { alg: undefined },
    'the alg of another parameter set with the same keys': { alg: 'mirith-Ia-fast' },
    'a null priv': { priv: null },
    'use "enc"': { use: 'enc' },
    'key_ops without "sign"': { key_ops: ['verify'] },
    'key_ops that is not an array': { key_ops: 'sign' },
    'no pub': { pub: undefined },
    'no priv': { priv: undefined },
    "another key's pub": { pub: other.publicKey.toJwk().pub },
    'a pub that is not a string': { pub: [...jwk.pub] },
    padding: { priv: `${jwk.priv}==` },
    "base64's alphabet": { priv: `+${jwk.priv.slice(1)}` },
    'non-zero trailing bits': { priv: incrementLastCharacter(jwk.priv) },
  }),
)('a JWK with %s is INVALID_KEY, in a message without the secret', async (_, change) => {
  const error = await expectError(importSecretKey(ID, { ...jwk, ...change }), 'INVALID_KEY');
  expect(inspect(error)).not.toContain(jwk.priv.slice(1, 12));
});

test('importPublicKey rejects a secret JWK, another alg and an unknown one', async () => {
  await expectError(importPublicKey(jwk), 'INVALID_KEY');
  await expectError(importPublicKey('mirith-Ia-fast', publicKey.toJwk()), 'INVALID_KEY');
  await expectError(
    importPublicKey({ ...publicKey.toJwk(), alg: 'ML-DSA-44' }),
    'UNKNOWN_ALGORITHM',
  );
});

test('without a seed, 32 random bytes are used', async () => {
  expect(other.publicKey.toBytes()).not.toEqual((await generateKeyPair(ID)).publicKey.toBytes());
  stubRandom(() => seed);
  expect((await generateKeyPair(ID)).secretKey.toJwk()).toEqual(jwk);
  expect(seed).toEqual(createSampleBytes(32));
});

test('the counter is incremented until the scheme accepts the seed', async () => {
  const library = await importFreshLibrary();
  let rejections = 258;
  library.hooks.keygen = (original, ...args) => (rejections-- > 0 ? -4 : original(...args));
  await expectError(library.hazmat.keygen(ID, seed), 'SEED_REJECTED');
  const pair = await library.generateKeyPair(ID, { seed });
  const specSeed = computeShake256(
    32,
    'headsign keygen',
    [ID.length],
    ID,
    seed,
    encodeLittleEndian(257, 4),
  );
  expect(pair.secretKey.toBytes()).toEqual((await hazmat.keygen(ID, specSeed)).secretKey);
});

test('logging and JSON show no secret', async () => {
  const prepared = await hazmat.prepareSigner(secretKey);
  const expectedJson = { algorithm: ID, publicKey: { algorithm: ID, ...publicKey.toJwk() } };
  expect(JSON.parse(JSON.stringify(secretKey))).toEqual(expectedJson);
  const log = inspect([secretKey, prepared], { showHidden: true, getters: true, depth: null });
  expect(log).toContain(ID);
  expect(log).not.toMatch(/Array|Buffer/);
  expect(log).not.toContain(jwk.priv.slice(0, 8));
  expect(log).not.toContain(toHex(secretKey.toBytes()).slice(0, 8));
});

test('a secret key or a prepared signer is not cloned, since the clone would be empty', async () => {
  for (const value of [
    secretKey,
    { publicKey, secretKey },
    await hazmat.prepareSigner(secretKey),
  ]) {
    expect(() => structuredClone(value)).toThrow(/could not be cloned/);
  }
  expect(() => structuredClone(secretKey)).toThrow(/encryptKey/);
  expect(secretKey.toJwk()).toEqual(jwk);
});

test.each(Object.entries({ JSON: (key) => JSON.parse(JSON.stringify(key)), structuredClone }))(
  '%s converts a public key to a JWK with its algorithm',
  async (_, cloneKey) => {
    const pub = toBase64url(publicKey.toBytes());
    expect(cloneKey(publicKey)).toStrictEqual({ algorithm: ID, kty: 'AKP', alg: ID, pub });
    expect((await importPublicKey(cloneKey(publicKey))).toBytes()).toEqual(publicKey.toBytes());
  },
);

test('every method of a destroyed key fails, and its public key still verifies', async () => {
  const key = await importSecretKey(jwk);
  const signature = await key.sign(message);
  key.destroy();
  key.destroy();
  expect(() => key.toBytes()).toThrow(HeadsignError);
  for (const attempt of [
    () => key.toBytes(),
    () => key.toJwk(),
    () => key.sign(message),
    () => key.signDigest({ hash: 'SHA-512', digest: createSampleBytes(64) }),
    () => key.signStream([message]),
    () => hazmat.prepareSigner(key),
  ]) {
    await expectError(attempt, 'KEY_DESTROYED');
  }
  expect(await key.publicKey.verify({ message, signature })).toBe(true);
});

test('keys and errors of another copy are recognised, and unbranded objects are not', async () => {
  const copy = await importFreshLibrary();
  expect(copy.HeadsignError).not.toBe(HeadsignError);
  expect(await expectError(copy.generateKeyPair('none'), 'UNKNOWN_ALGORITHM')).toBeInstanceOf(
    HeadsignError,
  );
  expect(new Error('other')).not.toBeInstanceOf(HeadsignError);
  expect(new HeadsignError('INTERNAL', 'base')).not.toBeInstanceOf(class extends HeadsignError {});
  const values = [publicKey, secretKey, { ...publicKey }, { ...secretKey }, null];
  expect(values.map(copy.isPublicKey)).toEqual([true, false, false, false, false]);
  expect(values.map(copy.isSecretKey)).toEqual([false, true, false, false, false]);
  expect([isPublicKey(publicKey), isSecretKey(secretKey)]).toEqual([true, true]);
});

test.each([{ use: 'enc' }, { key_ops: ['sign'] }, { key_ops: [] }])(
  'a public JWK with %j is INVALID_KEY',
  async (members) => {
    const error = await expectError(
      importPublicKey({ ...publicKey.toJwk(), ...members }),
      'INVALID_KEY',
    );
    expect(error.message).toContain('"verify"');
  },
);

test('a null member is absent, and key_ops may list further operations', async () => {
  const publicJwk = { ...publicKey.toJwk(), priv: null, use: null, key_ops: null };
  expect((await importPublicKey(publicJwk)).toJwk()).toEqual(publicKey.toJwk());
  expect((await importSecretKey({ ...jwk, key_ops: ['verify', 'sign'] })).toJwk()).toEqual(jwk);
});

test('using destroys a secret key at the end of its block', async () => {
  let escaped;
  {
    using key = await importSecretKey(jwk);
    escaped = key;
    expect(key.toJwk()).toEqual(jwk);
  }
  await expectError(escaped.sign(message), 'KEY_DESTROYED');
});
