import { createMemoryReplayStore, signRequest, verifyRequest } from 'headsign/http';
import { generateKeyPair } from 'headsign';
import { httpbis } from 'http-message-signatures';
import { calculateJwkThumbprint } from 'jose';
import { expect, test } from 'vitest';
import { expectError, familySets } from '../support/library.ts';
import { ALGORITHM, COVERED, formatDigest } from './requests.ts';

const { publicKey, secretKey } = await generateKeyPair(ALGORITHM);
const URL = 'https://api.example:8443/a b?c=é';
const createPostRequest = (headers) =>
  new Request(`${URL}#fragment`, { method: 'POST', body: 'hello', headers });
const getCoveredComponents = ({ headers }) =>
  JSON.parse(`[${/\((.*?)\)/.exec(headers.get('signature-input'))[1].replaceAll(' ', ',')}]`);

test('http-message-signatures verifies a signed request, and rejects a changed one', async () => {
  const signed = await signRequest(secretKey, createPostRequest({ authorization: 'Bearer a' }));
  const kid = await calculateJwkThumbprint(publicKey.toJwk());
  const verifySignature = (message, signature) => publicKey.verify({ message, signature });
  const config = {
    keyLookup: async ({ keyid }) => (keyid === kid ? { verify: verifySignature } : null),
  };
  const message = {
    method: 'POST',
    url: signed.url.split('#')[0],
    headers: Object.fromEntries(signed.headers),
  };
  expect(await httpbis.verifyMessage(config, message)).toBe(true);
  expect(await httpbis.verifyMessage(config, { ...message, method: 'PUT' })).toBe(false);
  expect(message.headers['content-digest']).toBe(formatDigest('sha-512', 'hello'));
});

test('components adds to the required components, and the original stays readable', async () => {
  const request = createPostRequest({ 'x-tenant': 'a', 'content-encoding': 'br' });
  const signed = await signRequest(secretKey, request, { components: ['X-Tenant', '@method'] });
  expect(getCoveredComponents(signed)).toEqual([
    ...COVERED,
    'content-type',
    'content-encoding',
    'x-tenant',
  ]);
  expect([await request.text(), await signed.text()]).toEqual(['hello', 'hello']);
  expect(request.headers.has('signature')).toBe(false);
});

test.each(familySets)('two equal requests signed with $id are both accepted', async ({ id }) => {
  const pair = await generateKeyPair(id);
  const options = { replayStore: createMemoryReplayStore() };
  for (const request of [new Request(URL), new Request(URL)]) {
    const signed = await signRequest(pair.secretKey, request);
    expect((await verifyRequest(pair.publicKey, signed, options)).key).toBe(pair.publicKey);
  }
});

test("signing again replaces the key's own signature, and keeps another key's", async () => {
  const proxy = await generateKeyPair(ALGORITHM);
  const options = { replayStore: createMemoryReplayStore() };
  const first = await signRequest(
    proxy.secretKey,
    await signRequest(secretKey, createPostRequest()),
  );
  const second = await signRequest(secretKey, first);
  expect(second.headers.get('signature').split(',')).toHaveLength(2);
  for (const [key, request] of [
    [publicKey, first],
    [publicKey, second],
    [proxy.publicKey, second],
  ]) {
    expect((await verifyRequest(key, request.clone(), options)).key).toBe(key);
  }
});

test("another signature's Content-Digest is not signed unless it matches the body", async () => {
  const foreign = { 'signature-input': 'x=()', signature: 'x=::' };
  const request = createPostRequest({
    ...foreign,
    'content-digest': formatDigest('sha-512', 'other'),
  });
  await expectError(signRequest(secretKey, request), 'INVALID_SIGNATURE');
});

test('a multipart body keeps its boundary', async () => {
  const body = new FormData();
  body.set('name', 'value');
  const signed = await signRequest(secretKey, new Request(URL, { method: 'POST', body }));
  const { request } = await verifyRequest(publicKey, signed, { replayStore: null });
  expect((await request.formData()).get('name')).toBe('value');
});

test.each([
  ['a public key', () => signRequest(publicKey, createPostRequest())],
  ['a URL', () => signRequest(secretKey, URL)],
  [
    'a string as components',
    () => signRequest(secretKey, createPostRequest(), { components: 'date' }),
  ],
  ['an absent header', () => signRequest(secretKey, createPostRequest(), { components: ['date'] })],
])('%s is INVALID_ARGUMENT', async (_, attempt) => {
  await expectError(attempt, 'INVALID_ARGUMENT');
});
