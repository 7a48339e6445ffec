import * as fc from 'fast-check';
import { createErrorResponse, createMemoryReplayStore, verifyRequest } from 'headsign/http';
import { keyId } from 'headsign/jose';
import { generateKeyPair, HeadsignError } from 'headsign/mqom';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createSampleBytes, expectError } from '../support/library.ts';
import {
  ALGORITHM,
  CASES,
  COVERED,
  createUnsignedRequest,
  getHeaders,
  signAndAlter,
  signTestRequest,
} from './requests.ts';

const [signer, trusted, untrusted] = await Promise.all(
  [1, 2, 3].map(async () => (await generateKeyPair(ALGORITHM)).secretKey),
);
const keys = [trusted.publicKey, signer.publicKey];
const unsigned = createUnsignedRequest(0, signer);

function toRequest(signed, body = signed.body) {
  const { method, host, path } = signed;
  const init = { method, headers: getHeaders(signed), body: body || null, duplex: 'half' };
  return new Request(`http://${host}${path}`, init);
}

const verifyWithKeys = (request, options) =>
  verifyRequest(keys, request, { replayStore: null, ...options });
const getOutcome = (promise) =>
  promise.then(
    () => 'accepted',
    (error) => error.code ?? error,
  );

function useFakeDate() {
  vi.useFakeTimers({ toFake: ['Date'], now: unsigned.created * 1000 });
  onTestFinished(() => vi.useRealTimers());
  return (seconds) => vi.setSystemTime(Date.now() + 1000 * seconds);
}

test.each(CASES)('%s: %s, and only an accepted request is recorded', async (_, expected, sign) => {
  const replayStore = { addIfAbsent: vi.fn(() => true) };
  const signed = await sign(createUnsignedRequest(1, signer), { trusted, untrusted });
  expect(await getOutcome(verifyWithKeys(toRequest(signed), { replayStore }))).toBe(expected);
  expect(replayStore.addIfAbsent).toHaveBeenCalledTimes(expected === 'accepted' ? 1 : 0);
});

test('the resolved request has only the covered headers and the verified body', async () => {
  const signed = await signTestRequest({
    ...unsigned,
    fields: [...COVERED, 'x-a'],
    headers: { 'x-a': '1', cookie: 'b' },
  });
  const { key, request } = await verifyWithKeys(toRequest(signed));
  expect(key).toBe(signer.publicKey);
  expect([request.method, request.url]).toEqual([
    unsigned.method,
    `http://api.example${unsigned.path}`,
  ]);
  expect([...request.headers.keys()]).toEqual(['content-digest', 'x-a']);
  expect(await request.bytes()).toEqual(unsigned.body);
});

test('a resolver receives the keyid, and is not called for a malformed request', async () => {
  const resolveKeys = vi.fn(async () => keys);
  const options = { replayStore: null };
  await expectError(
    verifyRequest(resolveKeys, new Request('http://a/'), options),
    'INVALID_ARGUMENT',
  );
  await verifyRequest(resolveKeys, toRequest(await signTestRequest(unsigned)), options);
  expect(resolveKeys.mock.calls).toEqual([[{ kid: await keyId(signer.publicKey) }]]);
});

test('a replay is rejected, also with another signature of the same base or another label', async () => {
  const replayStore = createMemoryReplayStore();
  const repeatable = { ...unsigned, parameters: { nonce: 'same' } };
  const [first, second] = [await signTestRequest(repeatable), await signTestRequest(repeatable)];
  expect(first.headers.signature).not.toBe(second.headers.signature);
  const { signature, 'signature-input': input } = first.headers;
  const relabelled = {
    ...first,
    headers: { ...first.headers, signature: `x${signature}`, 'signature-input': `x${input}` },
  };
  const outcomes = [];
  for (const signed of [first, first, second, relabelled, await signTestRequest(unsigned)]) {
    outcomes.push(await getOutcome(verifyWithKeys(toRequest(signed), { replayStore })));
  }
  expect(outcomes).toEqual(['accepted', ...Array(3).fill('REQUEST_REPLAYED'), 'accepted']);
});

test('a request with two trusted signatures is not replayed by reordering or removing one', async () => {
  const replayStore = createMemoryReplayStore();
  const signed = await signTestRequest({
    ...(await signTestRequest(unsigned)),
    secretKey: trusted,
  });
  const [first, second] = signed.headers['signature-input'].split(', ');
  const outcomes = [];
  for (const input of [`${first}, ${second}`, `${second}, ${first}`, first, second]) {
    const request = toRequest({
      ...signed,
      headers: { ...signed.headers, 'signature-input': input },
    });
    outcomes.push(await getOutcome(verifyWithKeys(request, { replayStore })));
  }
  expect(outcomes).toEqual(['accepted', ...Array(3).fill('REQUEST_REPLAYED')]);
});

test("a resolver's failure for another signature's key matters only if no key is found", async () => {
  const error = new Error('unavailable');
  const signerId = await keyId(signer.publicKey);
  const resolveKeys = async ({ kid }) => (kid === signerId ? keys : Promise.reject(error));
  const untrustedRequest = await signTestRequest({ ...unsigned, secretKey: untrusted });
  const both = await signTestRequest({ ...unsigned, headers: untrustedRequest.headers });
  const options = { replayStore: null };
  expect((await verifyRequest(resolveKeys, toRequest(both), options)).key).toBe(signer.publicKey);
  await expect(verifyRequest(resolveKeys, toRequest(untrustedRequest), options)).rejects.toBe(
    error,
  );
});

test('the store keeps an id for as long as its request is accepted', async () => {
  const advanceClock = useFakeDate();
  const replayStore = createMemoryReplayStore();
  const signed = await signTestRequest({ ...unsigned, created: unsigned.created + 300 });
  const outcomes = [];
  for (const seconds of [0, 599, 1, 0.001, 5]) {
    advanceClock(seconds);
    outcomes.push(await getOutcome(verifyWithKeys(toRequest(signed), { replayStore })));
  }
  expect(outcomes).toEqual([
    'accepted',
    'REQUEST_REPLAYED',
    'REQUEST_REPLAYED',
    'REQUEST_EXPIRED',
    'REQUEST_EXPIRED',
  ]);
});

test('a slow body or a slow store does not extend the validity', async () => {
  const advanceClock = useFakeDate();
  const slowBody = ReadableStream.from(
    (function* () {
      yield new Uint8Array(0);
      advanceClock(301);
      yield unsigned.body;
    })(),
  );
  const addIfAbsent = vi.fn(() => (advanceClock(301), true));
  const options = { replayStore: { addIfAbsent } };
  await expectError(
    verifyWithKeys(toRequest(await signTestRequest(unsigned), slowBody), options),
    'REQUEST_EXPIRED',
  );
  expect(addIfAbsent).not.toHaveBeenCalled();
  const current = await signTestRequest(createUnsignedRequest(0, signer));
  await expectError(verifyWithKeys(toRequest(current), options), 'REQUEST_EXPIRED');
  expect(addIfAbsent).toHaveBeenCalledOnce();
});

test('the body is not read before the signature has verified, nor past the limit', async () => {
  const pull = vi.fn((controller) => controller.enqueue(createSampleBytes(1000)));
  const createInfiniteBody = () => new ReadableStream({ pull }, { highWaterMark: 0 });
  await expectError(
    verifyWithKeys(toRequest(await signAndAlter(unsigned), createInfiniteBody())),
    'INVALID_SIGNATURE',
  );
  expect(pull).not.toHaveBeenCalled();
  const request = toRequest(await signTestRequest(unsigned), createInfiniteBody());
  await expectError(verifyWithKeys(request, { maxBodyBytes: 2500 }), 'MESSAGE_TOO_LARGE');
  expect(pull).toHaveBeenCalledTimes(3);
});

test.each([
  ['no options', undefined],
  ['no replayStore', {}],
  ['an undefined replayStore', { replayStore: undefined }],
  ['a Set as replayStore', { replayStore: new Set() }],
  ['a store that resolves no boolean', { replayStore: { addIfAbsent: async () => 'OK' } }],
  ['NaN as maxAge', { replayStore: null, maxAge: NaN }],
  ['a string as maxBodyBytes', { replayStore: null, maxBodyBytes: '1' }],
])('%s is INVALID_ARGUMENT, which createErrorResponse rethrows', async (_, options) => {
  const error = await expectError(
    verifyRequest(keys, toRequest(await signTestRequest(unsigned)), options),
    'INVALID_ARGUMENT',
  );
  expect(() => createErrorResponse(error)).toThrow(error);
});

test('a request whose body was read, or a plain object, is INVALID_ARGUMENT', async () => {
  const request = toRequest(await signTestRequest(unsigned));
  await request.text();
  await expectError(verifyWithKeys(request), 'INVALID_ARGUMENT');
  await expectError(verifyWithKeys({ headers: request.headers }), 'INVALID_ARGUMENT');
});

test('a request whose body is locked is INVALID_ARGUMENT, and the message names the lock', async () => {
  const request = toRequest(await signTestRequest(unsigned));
  request.body.getReader();
  await expect(verifyWithKeys(request)).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: 'request.body.locked must be false; received true',
  });
});

test('an edit of a signature header either changes nothing that is signed or has a 4xx code', async () => {
  const signed = await signTestRequest(unsigned);
  const insertion = fc.string({ unit: fc.constantFrom(...'"\\,;:=()?@%* \taA0-é'), maxLength: 4 });
  const name = fc.constantFrom('signature', 'signature-input', 'content-digest');
  const replayStore = createMemoryReplayStore();
  await verifyWithKeys(toRequest(signed), { replayStore });
  const property = fc.asyncProperty(
    name,
    fc.nat(220),
    fc.nat(3),
    insertion,
    async (name, index, count, text) => {
      const value = signed.headers[name].split('').toSpliced(index, count, text).join('');
      const request = toRequest({ ...signed, headers: { ...signed.headers, [name]: value } });
      const response = await verifyWithKeys(request, { replayStore }).catch(createErrorResponse);
      expect([400, 401]).toContain(response.status);
    },
  );
  await fc.assert(property, { seed: 9421, numRuns: 1500 });
});

test('createErrorResponse rethrows an error of the server', () => {
  for (const error of [new Error('store'), new HeadsignError('KEY_SET_UNAVAILABLE', 'keys')]) {
    expect(() => createErrorResponse(error)).toThrow(error);
  }
});

test('the memory store is bounded, and removes only expired ids', async () => {
  const advanceClock = useFakeDate();
  const store = createMemoryReplayStore({ capacity: 100 });
  const addId = (id, lifetime) => store.addIfAbsent(id, Date.now() / 1000 + lifetime);
  expect(addId('long-lived', 1e6)).toBe(true);
  for (let round = 0; round < 50; round++) {
    for (let i = 0; i < 99; i++) expect(addId(`${round} ${i}`, 10)).toBe(true);
    await expectError(() => addId('one more', 10), 'OUT_OF_MEMORY');
    advanceClock(10);
    expect([addId('long-lived', 10), addId(`${round} 0`, 10)]).toEqual([false, false]);
    advanceClock(1);
  }
});
