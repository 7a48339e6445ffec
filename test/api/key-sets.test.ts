import { generateKeyPair, importKeySet } from 'headsign';
import * as sofia from 'headsign/sofia';
import { expect, test } from 'vitest';
import { expectError, ID } from '../support/library.ts';

const ids = [ID, `${ID}+ed25519`, 'sofia-4-128'];
const pairs = await Promise.all(ids.map((id) => generateKeyPair(id)));
const supported = pairs.map(({ publicKey }) => publicKey.toJwk());
const unsupported = [
  { kty: 'OKP', crv: 'Ed25519', x: 'AA' },
  { kty: 'AKP', alg: 'ML-DSA-65', pub: 'AA' },
  { kty: 'RSA', alg: ID },
  { kty: 'AKP', alg: 'constructor' },
  null,
];
const jwks = {
  keys: [...unsupported, ...supported.map((jwk) => ({ ...jwk, kid: 'any', use: 'sig' }))],
};
const exportJwks = async (keys) => (await keys).map((key) => key.toJwk());

test('importKeySet returns the supported keys in order, and skips the others', async () => {
  expect(await exportJwks(importKeySet(jwks))).toEqual(supported);
  expect(await exportJwks(sofia.importKeySet(jwks))).toEqual([supported[2]]);
  expect(await importKeySet({ keys: [] })).toEqual([]);
});

test('`algorithms` skips other keys without parsing them, and distinguishes a hybrid from its component', async () => {
  const malformed = { keys: [{ ...supported[0], pub: '!' }, ...jwks.keys] };
  expect(await exportJwks(importKeySet(malformed, { algorithms: [ids[1]] }))).toEqual([
    supported[1],
  ]);
  expect(await exportJwks(importKeySet(jwks, { algorithms: [ID] }))).toEqual([supported[0]]);
  expect(await importKeySet(jwks, { algorithms: [] })).toEqual([]);
});

test.each([
  ['malformed', { ...supported[0], pub: supported[0].pub.slice(1) }, /^Key 1: .*base64url/],
  ['weak', { ...supported[0], pub: 'A'.repeat(172) }, /^Key 1: .*forgeable/],
  ['secret', pairs[0].secretKey.toJwk(), /^Key 1: .*secret key/],
])(
  'a %s key of a supported algorithm is INVALID_KEY, and the message has its index',
  async (_, jwk, cause) => {
    const error = await expectError(importKeySet({ keys: [supported[2], jwk] }), 'INVALID_KEY');
    expect(error.message).toMatch(cause);
  },
);

test.each([
  ['nothing', [], /JWK Set/],
  ['an array', [supported], /JWK Set/],
  ['one key', [supported[0]], /JWK Set/],
  ['text', [JSON.stringify(jwks)], /JSON.parse/],
  ['a promise', [Promise.resolve(jwks)], /await/],
  ['one id for `algorithms`', [jwks, { algorithms: ID }], /array/],
  ['null for `algorithms`', [jwks, { algorithms: null }], /array/],
  ['undefined for `algorithms`', [jwks, { algorithms: undefined }], /algorithms.*undefined/],
  ['a number in `algorithms`', [jwks, { algorithms: [1] }], /string/],
  ['a set of 10,001 keys', [{ keys: Array(10_001).fill(supported[0]) }], /at most 10000.*10001/],
  ['the ids instead of the options', [jwks, ids], /algorithms/],
  ['a misspelt option', [jwks, { algorithm: ids }], /"algorithm"/],
])('%s is INVALID_ARGUMENT', async (_, args, cause) => {
  expect((await expectError(importKeySet(...args), 'INVALID_ARGUMENT')).message).toMatch(cause);
});

test('a misspelt id in `algorithms`, or one that the entry point lacks, is UNKNOWN_ALGORITHM', async () => {
  const error = await expectError(
    importKeySet(jwks, { algorithms: [`${ID}t`] }),
    'UNKNOWN_ALGORITHM',
  );
  expect(error.message).toContain(`'${ID}'`);
  await expectError(sofia.importKeySet(jwks, { algorithms: ids }), 'UNKNOWN_ALGORITHM');
});

test('a key whose `use` or `key_ops` excludes verifying is skipped, unless it is secret', async () => {
  const keys = [
    { ...supported[0], use: 'enc' },
    { ...supported[1], key_ops: ['verify'], priv: null },
    { ...supported[2], key_ops: ['encrypt'] },
  ];
  expect(await exportJwks(importKeySet({ keys }))).toEqual([supported[1]]);
  const secretJwk = { ...pairs[0].secretKey.toJwk(), key_ops: ['sign'] };
  await expectError(importKeySet({ keys: [secretJwk] }), 'INVALID_KEY');
});

test('a large import lets the event loop run repeatedly', async () => {
  let iterationCount = 0;
  let immediate;
  const countEventLoopIteration = () => (
    iterationCount++,
    (immediate = setImmediate(countEventLoopIteration))
  );
  countEventLoopIteration();
  const keys = await importKeySet({ keys: Array(1000).fill(supported[0]) });
  clearImmediate(immediate);
  expect(keys).toHaveLength(1000);
  expect(iterationCount).toBeGreaterThan(10);
});
