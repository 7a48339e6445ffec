// Tests createRemoteKeySet against a key server on loopback. Tests of other URLs use a mock fetch.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { importKeySet } from 'headsign';
import { signFile, verifyFile } from 'headsign/files';
import { createRemoteKeySet, verifyJwt } from 'headsign/jose';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createSampleBytes, expectError, ID, MiB } from '../support/library.ts';
import { buildToken, createKeyPair, encodePart, OTHER_ID } from './support.ts';

async function createSigner(name, id = ID) {
  const pair = await createKeyPair(name, id);
  return { ...pair, jwk: pair.publicKey.toJwk(), token: await buildToken(pair, {}, { alg: id }) };
}

const alice = await createSigner('alice');
const bob = await createSigner('bob');
const carol = await createSigner('carol', OTHER_ID);
const OPTIONS = { importKeySet, algorithms: [ID] };
const MOCK_URL = 'https://keys.invalid/jwks.json';

const formatKeySet = (...keys) => JSON.stringify({ keys });
const advanceClock = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);
const createUnknownToken = (index) =>
  `${encodePart({ alg: ID, kid: encodePart(createSampleBytes(32, `${index}`)) })}.e30.AAAA`;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'] });
  return () => vi.useRealTimers();
});

/** Starts a server that publishes Alice's key until `respond` is replaced. */
async function startKeyServer(options) {
  const fixture = {
    requestCount: 0,
    publish: (...jwks) => (fixture.respond = (response) => response.end(formatKeySet(...jwks))),
    verify: (token) => verifyJwt(fixture.keys, token),
  };
  fixture.publish(alice.jwk);
  const server = createServer((request, response) => {
    fixture.requestCount++;
    fixture.respond(response, request);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/keys`;
  fixture.keys = createRemoteKeySet(url, { ...OPTIONS, ...options });
  return fixture;
}

test('the set is fetched on first use, and again when it is cacheMaxAge old', async () => {
  const server = await startKeyServer();
  expect((await server.verify(alice.token)).key.toJwk()).toEqual(alice.jwk);
  server.publish(bob.jwk);
  advanceClock(299);
  await server.verify(alice.token);
  expect(server.requestCount).toBe(1);
  advanceClock(1);
  await expectError(server.verify(alice.token), 'UNKNOWN_KEY');
  expect(server.requestCount).toBe(2);
});

test('an emergency rotation takes effect within the cooldown', async () => {
  const server = await startKeyServer();
  await server.verify(alice.token);
  server.publish(bob.jwk);
  advanceClock(9);
  await expectError(server.verify(bob.token), 'UNKNOWN_KEY');
  advanceClock(1);
  await server.verify(bob.token);
  await expectError(server.verify(alice.token), 'UNKNOWN_KEY');
  expect(server.requestCount).toBe(2);
});

test('1,000 concurrent tokens with unknown ids cause one fetch per cooldown', async () => {
  const server = await startKeyServer();
  const tokens = Array.from({ length: 1000 }, (_, index) => createUnknownToken(index));
  for (const [seconds, requestCount] of [
    [0, 1],
    [9, 1],
    [1, 2],
  ]) {
    advanceClock(seconds);
    await Promise.all(tokens.map((token) => expectError(server.verify(token), 'UNKNOWN_KEY')));
    expect(server.requestCount).toBe(requestCount);
  }
});

test('a malformed token or an excluded algorithm causes no fetch', async () => {
  const server = await startKeyServer();
  for (const token of ['', 'a.b.c', `${alice.token}=`, `${encodePart({})}.e30.`]) {
    await expectError(server.verify(token), 'INVALID_TOKEN');
  }
  await expectError(server.verify(carol.token), 'UNKNOWN_KEY');
  expect(server.requestCount).toBe(0);
});

function sendInfiniteBody(response) {
  const sendChunk = () =>
    response.destroyed || response.write(' '.repeat(MiB), () => setImmediate(sendChunk));
  sendChunk();
}

const oversizedKeySet = formatKeySet(alice.jwk).padEnd(4 * MiB + 1);
const sendRedirectOrKeySet = (response, { url }) =>
  url === '/moved'
    ? response.end(formatKeySet(alice.jwk))
    : response.writeHead(302, { location: '/moved' }).end();

test.each(
  [
    ['never responds', () => {}, /timeout/, 1],
    ['stalls in the body', (response) => response.write('{"keys":'), /timeout/, 1],
    ['redirects', sendRedirectOrKeySet, /302/],
    ['fails', (response) => response.writeHead(503).end(formatKeySet(alice.jwk)), /503/],
    ['resets the connection', (response) => response.destroy(), /fetch failed/],
    ['sends over 4 MiB', (response) => response.end(oversizedKeySet), /4 MiB/],
    ['sends an infinite body', sendInfiniteBody, /4 MiB/],
    [
      'sends over 4 MiB compressed',
      (response) => response.setHeader('content-encoding', 'gzip').end(gzipSync(oversizedKeySet)),
      /4 MiB/,
    ],
    ['sends HTML', (response) => response.end('<html>'), /not a JWK Set/],
    ['sends one JWK', (response) => response.end(JSON.stringify(alice.jwk)), /not a JWK Set/],
    ['sends deep JSON', (response) => response.end('['.repeat(MiB)), /32 levels/],
    [
      'sends 10,001 keys',
      (response) => response.end(formatKeySet(...Array(10_001).fill(0))),
      /10001/,
    ],
  ].map(([name, respond, message, timeout = 60]) => ({ name, respond, message, timeout })),
)(
  'a server that $name causes KEY_SET_UNAVAILABLE until it recovers',
  async ({ respond, message, timeout }) => {
    const server = await startKeyServer({ timeout });
    server.respond = respond;
    const error = await expectError(server.verify(alice.token), 'KEY_SET_UNAVAILABLE');
    expect(error.message).toMatch(message);
    expect(error.cause).toBeInstanceOf(Error);
    server.publish(alice.jwk);
    advanceClock(9);
    await expectError(server.verify(alice.token), 'KEY_SET_UNAVAILABLE');
    expect(server.requestCount).toBe(1);
    advanceClock(1);
    await server.verify(alice.token);
    await expectError(server.verify(bob.token), 'UNKNOWN_KEY');
  },
);

test('during an outage, cached keys verify until cacheMaxAge and no longer', async () => {
  const server = await startKeyServer();
  await server.verify(alice.token);
  server.respond = (response) => response.writeHead(500).end();
  advanceClock(295);
  await expectError(server.verify(bob.token), 'KEY_SET_UNAVAILABLE');
  await server.verify(alice.token);
  for (const kid of [undefined, '2027-01'])
    await server.verify(await buildToken(alice, {}, { kid }));
  advanceClock(5);
  await expectError(server.verify(alice.token), 'KEY_SET_UNAVAILABLE');
  expect(server.requestCount).toBe(2);
});

test('a pending fetch does not delay a token of a cached key', async () => {
  const server = await startKeyServer({ timeout: 60 });
  await server.verify(alice.token);
  advanceClock(10);
  const response = new Promise((resolve) => (server.respond = resolve));
  const verification = server.verify(bob.token);
  await response;
  await server.verify(alice.token);
  (await response).end(formatKeySet(bob.jwk));
  expect((await verification).key.toJwk()).toEqual(bob.jwk);
});

test('an expired set is replaced during the cooldown, also if the clock is set back', async () => {
  const server = await startKeyServer({ cacheMaxAge: 2 });
  for (const seconds of [0, 2, -3600]) {
    advanceClock(seconds);
    await server.verify(alice.token);
  }
  expect(server.requestCount).toBe(3);
});

test('malformed, secret, excluded and unsupported keys are skipped', async () => {
  const server = await startKeyServer();
  const unusable = [null, { kty: 'RSA' }, { ...bob.jwk, pub: 'AA' }, { ...bob.jwk, use: 'enc' }];
  server.publish(...unusable, bob.secretKey.toJwk(), carol.jwk, alice.jwk);
  expect((await server.keys({})).map((key) => key.toJwk())).toEqual([alice.jwk]);
});

test('a set of exactly 4 MiB with a byte order mark serves verifyFile', async () => {
  const server = await startKeyServer();
  server.respond = (response) =>
    response.end(`\ufeff${formatKeySet(alice.jwk).padEnd(4 * MiB - 3)}`);
  const source = new Blob(['data']);
  const signature = await signFile(alice.secretKey, source);
  expect((await verifyFile(server.keys, { source, signature })).key.toJwk()).toEqual(alice.jwk);
});

describe('with a mock fetch', () => {
  const fetch = vi.fn(async () => new Response(formatKeySet(alice.jwk)));

  test.each([
    MOCK_URL,
    new URL(MOCK_URL),
    'http://localhost:8080/',
    'http://[::1]/',
    'http://127.8.0.1/a@b',
  ])('the URL %s is fetched with no redirect and no HTTP cache', async (url) => {
    await verifyJwt(createRemoteKeySet(url, { ...OPTIONS, fetch }), alice.token);
    const init = { signal: expect.any(AbortSignal), redirect: 'manual', cache: 'no-store' };
    expect(fetch).toHaveBeenLastCalledWith(`${url}`, init);
  });

  test.each([
    'http://keys.invalid/',
    'http://localhost.invalid/',
    'http://127.0.0.1.invalid/',
    'http://localhost:80@keys.invalid/',
    'https://user:hunter2@keys.invalid/',
    'data:,{"keys":[]}',
    'ftp://localhost/',
    '/keys.json',
    undefined,
  ])('the URL %s is rejected', async (url) => {
    const error = await expectError(
      () => createRemoteKeySet(url, { ...OPTIONS, fetch }),
      'INVALID_ARGUMENT',
    );
    expect(error.message).not.toContain('hunter2');
  });

  test.each([
    { importKeySet: undefined },
    { algorithms: undefined },
    { algorithms: ID },
    { cacheMaxAge: Infinity },
    { cooldown: -1 },
    { timeout: '5s' },
    { fetch: null },
    { cooldownDuration: 1 },
  ])('the options %o are rejected', async (options) => {
    await expectError(
      () => createRemoteKeySet(MOCK_URL, { ...OPTIONS, fetch, ...options }),
      'INVALID_ARGUMENT',
    );
  });

  test('a misspelled id in algorithms is UNKNOWN_ALGORITHM', async () => {
    const keys = createRemoteKeySet(MOCK_URL, { importKeySet, algorithms: [`${ID}x`], fetch });
    await expectError(verifyJwt(keys, alice.token), 'UNKNOWN_ALGORITHM');
  });

  test.each([
    ['ignores the signal', () => new Promise(() => {})],
    [
      'follows a redirect',
      async () => Object.defineProperty(await fetch(), 'redirected', { value: true }),
    ],
    ['rejects with no error', () => Promise.reject()],
  ])('a fetch that %s causes KEY_SET_UNAVAILABLE', async (_, fetch) => {
    const keys = createRemoteKeySet(MOCK_URL, { ...OPTIONS, fetch, timeout: 0.2 });
    await expectError(verifyJwt(keys, alice.token), 'KEY_SET_UNAVAILABLE');
  });
});
