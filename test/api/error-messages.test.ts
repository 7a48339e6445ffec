// An error message names the actual cause, has no hint for another cause, and contains no secret.
import { inspect } from 'node:util';
import { generateKeyPair, importKeySet, importPublicKey, importSecretKey } from 'headsign';
import * as hazmat from 'headsign/hazmat';
import * as sofia from 'headsign/sofia';
import { expect, test } from 'vitest';
import {
  createSampleBytes,
  expectError,
  failInstantiationOnce,
  ID,
  importFreshLibrary,
  MiB,
} from '../support/library.ts';

const { publicKey, secretKey } = await generateKeyPair(ID);
const message = createSampleBytes(9);
const signature = await secretKey.sign(message);
const jwk = secretKey.toJwk();
const getErrorMessage = async (attempt, code = 'INVALID_ARGUMENT') =>
  (await expectError(attempt, code)).message;

test('the error for a string instead of data suggests TextEncoder', async () => {
  for (const attempt of [
    () => secretKey.sign('text'),
    () => secretKey.sign(message, { context: 'text' }),
    () => secretKey.signStream('text'),
    () => secretKey.signStream(['text']),
    () => publicKey.verify({ message: 'text', signature }),
  ]) {
    expect(await getErrorMessage(attempt)).toContain('TextEncoder');
  }
});

test('the error for a string instead of binary data suggests decoding it', async () => {
  for (const attempt of [
    () => publicKey.verify({ message, signature: 'c2ln' }),
    () => publicKey.verifyStream({ source: [], signature: 'c2ln' }),
    () => secretKey.signDigest({ hash: 'SHA-512', digest: '00ff' }),
    () => generateKeyPair(ID, { seed: '00ff' }),
    () => importPublicKey(ID, jwk.pub),
    () => importSecretKey(ID, jwk.priv),
    () => hazmat.keygen(ID, '00ff'),
    () => hazmat.sign(ID, secretKey.toBytes(), message, '00ff'),
  ]) {
    const errorMessage = await getErrorMessage(attempt);
    expect(errorMessage).toMatch(/decode.*base64 or hex/);
    expect(errorMessage).not.toContain('TextEncoder');
  }
});

test.each([
  ['JSON', () => importSecretKey(JSON.stringify(jwk)), /JSON.parse/],
  ['JSON after an id', () => importSecretKey(ID, ` ${JSON.stringify(jwk)}`), /JSON.parse/],
  ['a protected key', () => importSecretKey('eyJhbGciOiJ4In0.a.b.c.d'), /decryptKey/],
  ['a promise of a key', () => importPublicKey(Promise.resolve(jwk)), /await/],
  [
    'a promise of a signature',
    () => publicKey.verify({ message, signature: Promise.resolve() }),
    /await/,
  ],
  ['a promise of a source', () => secretKey.signStream(Promise.resolve([])), /await/],
  ['a JWK Set', () => importPublicKey({ keys: [] }), /importKeySet/, 'INVALID_KEY'],
  [
    'a public key',
    () => importSecretKey(publicKey.toJwk()),
    /received a public key/,
    'INVALID_KEY',
  ],
  [
    "a secret key's own JSON",
    () => importSecretKey(JSON.parse(JSON.stringify(secretKey))),
    /toJwk/,
    'INVALID_KEY',
  ],
])('the error for %s as an argument names the cause', async (_, attempt, cause, code) => {
  expect(await getErrorMessage(attempt, code)).toMatch(cause);
});

test.each([
  ['mirith-hypercube-ia-fst', ID],
  ['MiRitH-Ia', 'mirith-Ia-fast'],
  [`${ID}+Ed25519`, `${ID}+ed25519`],
  [`${ID} ed25519`, `${ID}+ed25519`],
  ['sofia', 'sofia-4-128'],
  ['mqom3-cat1-gf16-fast', 'mqom3-cat1-gf16-fast-ot'],
  ['rainier-128-n16', 'rainier4-128-n16'],
])('the error for the mistyped id %s suggests %s', async (id, nearest) => {
  expect(await getErrorMessage(generateKeyPair(id), 'UNKNOWN_ALGORITHM')).toContain(`'${nearest}'`);
});

test('the error for an unrelated id lists the families and suggests no id', async () => {
  for (const id of ['ML-DSA-65', 'SLH-DSA-SHA2-128s', 'Ed25519', 'ML-DSA-65+ed25519', '']) {
    expect(await getErrorMessage(generateKeyPair(id), 'UNKNOWN_ALGORITHM')).toMatch(
      /^Unknown algorithm; the available families are mirith, [a-z, ]+$/,
    );
  }
  expect(await getErrorMessage(sofia.generateKeyPair(ID), 'UNKNOWN_ALGORITHM')).toMatch(
    /are sofia$/,
  );
});

test('no error contains a secret, in whichever argument it was passed', async () => {
  const calls = [
    (value) => generateKeyPair(value),
    (value) => generateKeyPair(ID, value),
    (value) => importPublicKey(value),
    (value) => importPublicKey(value, value),
    (value) => importPublicKey({ ...publicKey.toJwk(), alg: value }),
    (value) => importKeySet({ keys: [jwk, value] }),
    (value) => secretKey.sign(value),
    (value) => secretKey.sign(message, value),
    (value) => secretKey.signStream([], { hash: value }),
    (value) => hazmat.verify(value, value, value, value),
  ];
  for (const value of [jwk, jwk.priv, JSON.stringify(jwk), { [jwk.priv]: true }]) {
    for (const call of calls) {
      const error = await call(value).catch((reason) => reason);
      expect(error.name).toBe('HeadsignError');
      expect(inspect(error)).not.toContain(jwk.priv.slice(0, 12));
    }
  }
});

test('streams are suggested only when the message cannot be allocated', async () => {
  const library = await importFreshLibrary();
  failInstantiationOnce(library);
  const loadErrorMessage = await getErrorMessage(library.generateKeyPair(ID), 'OUT_OF_MEMORY');
  expect(loadErrorMessage).toContain('Cannot allocate Wasm memory');
  expect(loadErrorMessage).not.toContain('signStream');

  const pair = await library.generateKeyPair(ID);
  library.instances[0].memory.grow = () => new ArrayBuffer(-1);
  const largeMessageCall = pair.secretKey.sign(new Uint8Array(4 * MiB));
  expect(await getErrorMessage(largeMessageCall, 'OUT_OF_MEMORY')).toContain('signStream');
  const largerParameterSetCall = library.generateKeyPair('mirith-hypercube-Vb-short');
  expect(await getErrorMessage(largerParameterSetCall, 'OUT_OF_MEMORY')).not.toContain(
    'signStream',
  );
});

test('a JavaScript error is not reported as a trap', async () => {
  const library = await importFreshLibrary();
  library.hooks.keygen = () => {
    throw new Error('Permission denied');
  };
  const errorMessage = await getErrorMessage(library.generateKeyPair(ID), 'INTERNAL');
  expect(errorMessage).toContain('Permission denied');
  expect(errorMessage).not.toContain('trap');
  library.hooks.keygen = (original, algorithm, _, ...rest) => original(algorithm, -64, ...rest);
  expect(await getErrorMessage(library.generateKeyPair(ID), 'INTERNAL')).toContain('trapped');
});
