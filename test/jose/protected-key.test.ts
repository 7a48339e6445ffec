import * as fc from 'fast-check';
import { importSecretKey } from 'headsign';
import { decryptKey, encryptKey } from 'headsign/jose';
import { compactDecrypt, CompactEncrypt, decodeProtectedHeader } from 'jose';
import { describe, expect, test, vi } from 'vitest';
import { expectError, flipBit, ID, MiB, encodeUtf8 } from '../support/library.ts';
import { decodePart, encodePart, HYBRID_ID, createKeyPair, replacePart } from './support.ts';

const KEY_WRAP = 'PBES2-HS512+A256KW';
const PASSPHRASE = 'correct h\u00f6rse';
const alice = await createKeyPair('alice');
const JWK = alice.secretKey.toJwk();
const ourJwe = await encryptKey(alice.secretKey, PASSPHRASE);

/** A PBKDF2 iteration count of 1 minimises the tests' run time. */
const encryptWithJose = (plaintext, header = {}) =>
  new CompactEncrypt(encodeUtf8(plaintext))
    .setProtectedHeader({ alg: KEY_WRAP, enc: 'A256GCM', ...header })
    .setKeyManagementParameters({ p2c: 1 })
    .encrypt(encodeUtf8(PASSPHRASE));
const joseJwe = await encryptWithJose(JSON.stringify({ ...JWK, kid: 'ignored' }));

const replaceHeader = (change) =>
  replacePart(joseJwe, 0, () => encodePart({ ...decodeProtectedHeader(joseJwe), ...change }));

test('jose decrypts a result of encryptKey', async () => {
  const { plaintext, protectedHeader } = await compactDecrypt(ourJwe, encodeUtf8(PASSPHRASE), {
    keyManagementAlgorithms: [KEY_WRAP],
    maxPBES2Count: 250_000,
  });
  expect(JSON.parse(Buffer.from(plaintext))).toEqual(JWK);
  expect(protectedHeader).toEqual({
    alg: KEY_WRAP,
    enc: 'A256GCM',
    cty: 'jwk+json',
    p2c: 250_000,
    p2s: expect.stringMatching(/^[\w-]{22}$/),
    key_alg: ID,
    key_id: alice.kid,
  });
});

test('decryptKey decrypts a key that jose encrypted, with white space around it', async () => {
  expect(await decryptKey(`\ufeff \r\n${joseJwe}\r\n`, PASSPHRASE)).toEqual(JWK);
});

test('a hybrid key round-trips, with a passphrase in NFC or NFD', async () => {
  const { secretKey } = await createKeyPair('alice', HYBRID_ID);
  const decomposed = PASSPHRASE.normalize('NFD');
  const jwe = await encryptKey(secretKey, decomposed);
  const decryptedKey = await importSecretKey(await decryptKey(jwe, PASSPHRASE));
  expect(decryptedKey.toBytes()).toEqual(secretKey.toBytes());
  expect(await decryptKey(joseJwe, decomposed)).toEqual(JWK);

  const getRandomParts = (compact) => [
    decodeProtectedHeader(compact).p2s,
    ...compact.split('.').slice(1, 3),
  ];
  expect(new Set([...getRandomParts(jwe), ...getRandomParts(ourJwe)]).size).toBe(6);
});

test.each([
  ['another passphrase', joseJwe, 'correct horse'],
  ['a passphrase with a line end', joseJwe, `${PASSPHRASE}\n`],
  ['an added key_id', replaceHeader({ key_id: alice.kid }), PASSPHRASE],
  ['another count', replaceHeader({ p2c: 2 }), PASSPHRASE],
  ...[1, 2, 3, 4].map((i) => [
    `a flipped bit in part ${i}`,
    replacePart(joseJwe, i, (part) => encodePart(flipBit(decodePart(part), 9))),
    PASSPHRASE,
  ]),
])('%s does not decrypt', async (_, jwe, passphrase) => {
  await expectError(decryptKey(jwe, passphrase), 'WRONG_PASSPHRASE');
});

test.each([
  ...[
    { alg: 'PBES2-HS256+A128KW' },
    { alg: 'dir' },
    { enc: 'A128GCM' },
    { zip: 'DEF' },
    { crit: [] },
  ].map((change) => [/unsupported; expected/, replaceHeader(change)]),
  ...[0, -1, 1.5, 5_000_001, '1', undefined].map((p2c) => [/"p2c"/, replaceHeader({ p2c })]),
  ...[undefined, 7, encodePart('7 bytes'), 'AAAAAAAAAAA='].map((p2s) => [
    /"p2s"/,
    replaceHeader({ p2s }),
  ]),
  [/header that is not a JSON object/, replacePart(joseJwe, 0, () => encodePart('[]'))],
  [/must be 40, 12 and 16 bytes/, replacePart(joseJwe, 1, () => encodePart(new Uint8Array(24)))],
  [/must be 40, 12 and 16 bytes/, replacePart(joseJwe, 2, () => encodePart(new Uint8Array(16)))],
  [/truncated/, replacePart(joseJwe, 4, (tag) => tag.slice(0, 16))],
  [/truncated/, joseJwe.slice(0, 200)],
  [/followed by unexpected text/, `${joseJwe}.`],
  [/followed by unexpected text/, `${joseJwe}==`],
  [/empty/, '\n'],
  [/line wrapping/, joseJwe.replace(/.{64}/g, '$&\n')],
  [/inside quotes/, `'${joseJwe}'`],
  [/inside a code fence/, `\`\`\`\n${joseJwe}\n\`\`\``],
  [/unencrypted key/, JSON.stringify(JWK)],
  [/over the limit of 64 KiB/, replaceHeader({ padding: 'x'.repeat(49_152) })],
  [/32 levels/, replaceHeader({ nested: JSON.parse('['.repeat(32) + ']'.repeat(32)) })],
  [/over the limit of 1 MiB/, joseJwe.padEnd(MiB + 1)],
])('%s is reported before any key is derived', async (message, jwe) => {
  const importKey = vi.spyOn(crypto.subtle, 'importKey');
  const error = await expectError(decryptKey(jwe, PASSPHRASE), 'INVALID_KEY');
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain(JWK.priv.slice(0, 8));
  expect(importKey).not.toHaveBeenCalled();
});

test.each([
  ['a public key', JSON.stringify(alice.publicKey.toJwk())],
  ['a key of another type', JSON.stringify({ ...JWK, kty: 'OKP' })],
  ['a bare secret', JWK.priv],
])('%s under the right passphrase is an invalid key', async (_, plaintext) => {
  const error = await expectError(
    decryptKey(await encryptWithJose(plaintext), PASSPHRASE),
    'INVALID_KEY',
  );
  expect(error.message).not.toContain(JWK.priv.slice(0, 8));
  expect(error.cause).toBeUndefined();
});

test.each(['', 'a\ud800', '\udc00a', 'caf\ufffd', undefined, encodeUtf8('bytes')])(
  'the passphrase %j is rejected',
  async (passphrase) => {
    await expectError(encryptKey(alice.secretKey, passphrase), 'INVALID_ARGUMENT');
    await expectError(decryptKey(joseJwe, passphrase), 'INVALID_ARGUMENT');
  },
);

test.each(['a\n', 'a\r\n', 'a\r', '\ta', 'a\0b', 'a\x7f', 'a\x85'])(
  'encryptKey rejects the control character in %j',
  async (passphrase) => {
    const error = await expectError(encryptKey(alice.secretKey, passphrase), 'INVALID_ARGUMENT');
    expect(error.message).toMatch(/control character/);
  },
);

test.each([
  ['\n', true],
  ['\r', true],
  ['\r\n', true],
  [' ', false],
])(
  'for a wrong passphrase that ends in %j, a line ending is reported: %s',
  async (suffix, isReported) => {
    const error = await expectError(decryptKey(joseJwe, PASSPHRASE + suffix), 'WRONG_PASSPHRASE');
    expect(error.message.includes('line ending')).toBe(isReported);
  },
);

test.each([{ use: 'enc' }, { key_ops: ['verify'] }])('decryptKey keeps %o', async (usage) => {
  const jwk = await decryptKey(
    await encryptWithJose(JSON.stringify({ ...JWK, ...usage })),
    PASSPHRASE,
  );
  expect(jwk).toStrictEqual({ ...JWK, ...usage });
  await expectError(importSecretKey(jwk), 'INVALID_KEY');
});

describe('under a CryptoKey', async () => {
  const generateAesKey = (name = 'AES-KW', length = 256, usages = ['wrapKey', 'unwrapKey']) =>
    crypto.subtle.generateKey({ name, length }, false, usages);
  const wrappingKey = await generateAesKey();
  const jwe = await encryptKey(alice.secretKey, wrappingKey);

  test('jose decrypts a result of encryptKey', async () => {
    const { plaintext, protectedHeader } = await compactDecrypt(jwe, wrappingKey);
    expect(JSON.parse(Buffer.from(plaintext))).toEqual(JWK);
    expect(protectedHeader).toEqual({
      alg: 'A256KW',
      enc: 'A256GCM',
      cty: 'jwk+json',
      key_alg: ID,
      key_id: alice.kid,
    });
  });

  test('decryptKey decrypts a key that jose encrypted, without PBKDF2', async () => {
    const text = await new CompactEncrypt(encodeUtf8(JSON.stringify(JWK)))
      .setProtectedHeader({ alg: 'A256KW', enc: 'A256GCM' })
      .encrypt(wrappingKey);
    const deriveKey = vi.spyOn(crypto.subtle, 'deriveKey');
    expect(await decryptKey(text, wrappingKey)).toEqual(JWK);
    expect(deriveKey).not.toHaveBeenCalled();
  });

  test('another CryptoKey, or a passphrase instead of one, is named in the error', async () => {
    for (const [text, secret, code, message] of [
      [jwe, await generateAesKey(), 'WRONG_PASSPHRASE', /CryptoKey is incorrect/],
      [jwe, PASSPHRASE, 'INVALID_ARGUMENT', /under a CryptoKey; received a passphrase/],
      [joseJwe, wrappingKey, 'INVALID_ARGUMENT', /under a passphrase; received a CryptoKey/],
    ]) {
      expect((await expectError(decryptKey(text, secret), code)).message).toMatch(message);
    }
  });

  test('it must be AES-KW of 256 bits, with the usage that the call needs', async () => {
    for (const key of [await generateAesKey('AES-GCM'), await generateAesKey('AES-KW', 128)]) {
      await expectError(encryptKey(alice.secretKey, key), 'INVALID_ARGUMENT');
      await expectError(decryptKey(jwe, key), 'INVALID_ARGUMENT');
    }
    const unwrapOnly = await generateAesKey('AES-KW', 256, ['unwrapKey']);
    await expectError(encryptKey(alice.secretKey, unwrapOnly), 'INVALID_ARGUMENT');
    const wrapOnly = await generateAesKey('AES-KW', 256, ['wrapKey']);
    await expectError(
      decryptKey(await encryptKey(alice.secretKey, wrapOnly), wrapOnly),
      'INVALID_ARGUMENT',
    );
  });

  test('no edit decrypts', () => expectEditsToFail(jwe, wrappingKey));
});

test('encryptKey requires a usable secret key, and decryptKey a string', async () => {
  await expectError(encryptKey(alice.publicKey, PASSPHRASE), 'INVALID_ARGUMENT');
  await expectError(encryptKey(JWK, PASSPHRASE), 'INVALID_ARGUMENT');
  await expectError(decryptKey(encodeUtf8(joseJwe), PASSPHRASE), 'INVALID_ARGUMENT');
  const key = await importSecretKey(JWK);
  key.destroy();
  await expectError(encryptKey(key, PASSPHRASE), 'KEY_DESTROYED');
});

test('a missing WebCrypto feature is not reported as a wrong passphrase', async () => {
  // Simulates Cloudflare Workers, which reject PBKDF2 above 100,000 iterations.
  const cause = new DOMException('Too many iterations', 'NotSupportedError');
  const deriveKey = vi.spyOn(crypto.subtle, 'deriveKey').mockRejectedValue(cause);
  await expectError(
    decryptKey(replaceHeader({ p2c: 5_000_000 }), PASSPHRASE),
    'WEBCRYPTO_UNAVAILABLE',
  );
  expect(deriveKey.mock.calls[0][0].iterations).toBe(5_000_000);
  vi.stubGlobal('crypto', { subtle: crypto.subtle });
  await expectError(encryptKey(alice.secretKey, PASSPHRASE), 'NO_RANDOMNESS');
  vi.stubGlobal('crypto', {});
  await expectError(encryptKey(alice.secretKey, PASSPHRASE), 'WEBCRYPTO_UNAVAILABLE');
  await expectError(decryptKey(joseJwe, PASSPHRASE), 'WEBCRYPTO_UNAVAILABLE');
});

test('no edit of a protected key decrypts', () => expectEditsToFail(joseJwe, PASSPHRASE));

async function expectEditsToFail(text, passphraseOrKey) {
  const codes = new Set();
  const edit = [fc.nat(text.length), fc.nat(2), fc.stringMatching(/^[\w.=+-]{0,2}$/)];
  const property = fc.asyncProperty(...edit, async (offset, removed, inserted) => {
    const edited = text.slice(0, offset) + inserted + text.slice(offset + removed);
    fc.pre(edited !== text);
    codes.add((await decryptKey(edited, passphraseOrKey).catch((error) => error)).code);
  });
  await fc.assert(property, { numRuns: 500 });
  expect([...codes].sort()).toEqual(['INVALID_KEY', 'WRONG_PASSPHRASE']);
}
