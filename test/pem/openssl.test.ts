// Compares the PEM encoding with oqs-provider's output, and tests that the import functions
// validate the result of decodePem.
import { generateKeyPair, importPublicKey, importSecretKey } from 'headsign';
import { decodePem, encodePem } from 'headsign/pem';
import { expect, test, vi } from 'vitest';
import { allSets, encodeUtf8, expectError, flipBit, ID } from '../support/library.ts';
import { buildPkcs8, FAEST, formatPem, getDer, getOpensslKey, MQOM, openssl } from './support.ts';

const importPem = (text) => {
  const { algorithm, type, bytes } = decodePem(text);
  return (type === 'public' ? importPublicKey : importSecretKey)(algorithm, bytes);
};

test.each(allSets.filter(({ family }) => ['mqom', 'faest'].includes(family)))(
  "OpenSSL's keys of $id decode, and encode to the same text",
  async ({ id, publicKeyBytes, secretKeyBytes }) => {
    const { publicPem, secretPem } = getOpensslKey(id);
    const keys = new Uint8Array(getDer(secretPem).subarray(-secretKeyBytes - publicKeyBytes));
    expect([decodePem(secretPem), decodePem(publicPem)]).toEqual([
      { algorithm: id, type: 'secret', bytes: keys.slice(0, secretKeyBytes) },
      { algorithm: id, type: 'public', bytes: keys.slice(secretKeyBytes) },
    ]);
    const secretKey = await importPem(secretPem);
    expect(encodePem(secretKey)).toBe(secretPem);
    expect(encodePem(secretKey.publicKey)).toBe(publicPem);
    expect(encodePem(await importPem(publicPem))).toBe(publicPem);
  },
);

test.each(openssl.signatures)("OpenSSL's signature of $algorithm verifies", async (record) => {
  const publicKey = await importPem(getOpensslKey(record.algorithm).publicPem);
  const signature = Buffer.from(record.signature, 'base64');
  expect(await publicKey.verify({ message: encodeUtf8(record.message), signature })).toBe(true);
  expect(await publicKey.verify({ message: encodeUtf8('another'), signature })).toBe(false);
});

test('a PKCS#8 without the public key imports as the same key', async () => {
  const keys = getDer(FAEST.secretPem).subarray(-64, -32);
  expect(encodePem(await importPem(buildPkcs8({ keys })))).toBe(FAEST.secretPem);
});

test.each([
  { ...MQOM, publicKeyBytes: 64 },
  { ...FAEST, publicKeyBytes: 32 },
])('a change to any byte of the embedded public key of $algorithm is rejected', async (key) => {
  const der = getDer(key.secretPem);
  for (let index = der.length - key.publicKeyBytes; index < der.length; index++) {
    const text = formatPem('PRIVATE KEY', flipBit(der, 8 * index));
    const error = await expectError(() => importPem(text), 'INVALID_KEY');
    expect(error.message).toContain('inconsistent with its public key');
    if (key.algorithm === MQOM.algorithm) expect(() => decodePem(text)).toThrow('inconsistent');
  }
});

test.each([
  ['a secret key as a public key', importPublicKey, 'faest3-128f', FAEST.secretPem],
  ['a public key as a secret key', importSecretKey, 'faest3-128f', FAEST.publicPem],
  ['another algorithm with the same key length', importPublicKey, 'faest3-128s', FAEST.publicPem],
])('importing %s is rejected', async (_, importKey, id, text) => {
  const { type, bytes } = decodePem(text);
  const error = await expectError(importKey(id, bytes), 'INVALID_KEY');
  expect(error.message).toContain(`of ${id}; received a ${type} key of faest3-128f`);
});

test('the import functions name decodePem when they receive PEM text', async () => {
  const error = await expectError(importPublicKey(FAEST.publicPem), 'INVALID_ARGUMENT');
  expect(error.message).toContain('pass it to decodePem first');
});

test.each([ID, 'faest3-128f+ed25519'])('encodePem rejects %s, which has no OID', async (id) => {
  for (const key of Object.values(await generateKeyPair(id))) {
    expect((await expectError(() => encodePem(key), 'UNSUPPORTED')).message).toContain(id);
  }
});

test('encodePem rejects a JWK and a destroyed key', async () => {
  const secretKey = await importPem(FAEST.secretPem);
  await expectError(() => encodePem(secretKey.toJwk()), 'INVALID_ARGUMENT');
  secretKey.destroy();
  await expectError(() => encodePem(secretKey), 'KEY_DESTROYED');
});

/** Returns the arrays that `action` constructs and that contain `secret` afterwards. */
function findCopies(secret, action) {
  const arrays = [];
  const construct = (target, args) => arrays[arrays.push(new target(...args)) - 1];
  vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));
  action();
  vi.unstubAllGlobals();
  return arrays.filter((array) => Buffer.from(array).includes(secret));
}

test('no array but the result contains the secret key after a call', async () => {
  const secret = getDer(FAEST.secretPem).subarray(-48, -32);
  const secretKey = await importPem(FAEST.secretPem);
  const malformed = buildPkcs8({ suffix: 'a000' });
  let result;
  const copies = findCopies(secret, () => {
    encodePem(secretKey);
    expect(() => decodePem(malformed)).toThrow('invalid DER');
    result = decodePem(FAEST.secretPem);
  });
  expect(copies).toHaveLength(1);
  expect(copies[0]).toBe(result.bytes);
});
