// Tests tokens, protected keys and signature files from earlier releases. Never edit formats/.
import { readFileSync } from 'node:fs';
import { generateKeyPair, importKeySet } from 'headsign';
import { verifyFile } from 'headsign/files';
import { decryptKey, verifyJws, verifyJwt } from 'headsign/jose';
import { describe, expect, test } from 'vitest';
import { encodeUtf8, expectError } from '../support/library.ts';

const readSamples = (name) =>
  JSON.parse(readFileSync(new URL(`formats/${name}.json`, import.meta.url)));
const seed = new Uint8Array(32).fill(7);
const { secretKey } = await generateKeyPair('mqom3-cat1-gf16-fast-ot+ed25519', { seed });
const source = [encodeUtf8('Signed once, valid for good.')];
const JWS_PAYLOAD = encodeUtf8('{"sub":"Zoë"}');

describe('the output of 6e84e17', async () => {
  const samples = readSamples('version-2');
  const [key] = await importKeySet(samples.keySet);

  test('a JWT without exp verifies, unless exp is required', async () => {
    const token = samples.jwtWithoutExpiry;
    expect((await verifyJwt(key, token)).payload.sub).toBe('Zoë');
    await expectError(verifyJwt(key, token, { requiredClaims: ['exp'] }), 'CLAIM_MISMATCH');
  });

  test('a JWT with a custom typ verifies with the option typ', async () => {
    const token = samples.jwtWithCustomType;
    expect((await verifyJwt(key, token, { typ: 'at+jwt' })).payload.sub).toBe('Zoë');
    const error = await expectError(verifyJwt(key, token), 'CLAIM_MISMATCH');
    expect(error.message).toContain('the option typ');
  });

  test("a JWS has no typ, so it also verifies as a JWT, unless typ is 'JWT'", async () => {
    expect((await verifyJws(key, samples.jws)).payload).toEqual(JWS_PAYLOAD);
    expect((await verifyJwt(key, samples.jws)).payload).toEqual({ sub: 'Zoë' });
    await expectError(verifyJwt(key, samples.jws, { typ: 'JWT' }), 'CLAIM_MISMATCH');
  });

  test('a key decrypts under a passphrase that ends in a line ending', async () => {
    const jwk = await decryptKey(samples.protectedKeyWithLineEnding, 'frozen\r\n');
    expect(jwk).toEqual(secretKey.toJwk());
  });

  test.each([
    ['version1', {}],
    ['version2', { comment: 'Für immer' }],
  ])('the signature file %s verifies under any name', async (version, expected) => {
    const request = { source, signature: samples[version], name: 'renamed' };
    expect(await verifyFile(key, request)).toStrictEqual({ key, ...expected });
  });
});

describe('the formats since version 3 of the signature file', async () => {
  const samples = readSamples('version-3');
  const [key] = await importKeySet(samples.keySet);

  test('a JWS verifies, and not as a JWT', async () => {
    expect((await verifyJws(key, samples.jws)).payload).toEqual(JWS_PAYLOAD);
    await expectError(verifyJwt(key, samples.jws), 'CLAIM_MISMATCH');
  });

  test('a key decrypts under a CryptoKey', async () => {
    const wrappingKey = await crypto.subtle.importKey('raw', seed, 'AES-KW', false, ['unwrapKey']);
    expect(await decryptKey(samples.protectedKey, wrappingKey)).toEqual(secretKey.toJwk());
  });

  test.each([
    ['withName', { name: 'Zoë 🔑.txt' }],
    ['withComment', { name: 'message', comment: 'Für immer' }],
  ])('the signature file %s verifies only under its name', async (sample, expected) => {
    const request = { source, signature: samples[sample], name: expected.name };
    expect(await verifyFile(key, request)).toStrictEqual({ key, ...expected });
    await expectError(verifyFile(key, { ...request, name: 'renamed' }), 'NAME_MISMATCH');
  });
});
