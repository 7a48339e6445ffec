// Tests demo/edge, copied from the installed package, bundled by wrangler and run in workerd.
import { cpSync, readFileSync } from 'node:fs';
import { request as createHttpRequest } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { calculateJwkThumbprint } from 'jose';
import { beforeAll, expect, test } from 'vitest';
import {
  ALGORITHM,
  CASES,
  createUnsignedRequest,
  getHeaders,
  MAX_BODY_BYTES,
  signAndAlter,
  signTestRequest,
} from '../http/requests.ts';
import {
  createAppDirectory,
  installPackageAndRuntimes,
  installed,
  requireInstalled,
  runProgram,
  writeFiles,
} from '../package/installed.ts';
import { bundlers, withWorkerd } from '../runtimes/workerd.ts';
import { createSampleBytes } from '../support/library.ts';

const STATUS = { accepted: 200, INVALID_ARGUMENT: 400, MESSAGE_TOO_LARGE: 413 };

let directory, script, signer, trusted, untrusted, disallowed;

beforeAll(async () => {
  await installPackageAndRuntimes();
  directory = createAppDirectory();
  cpSync(join(installed, 'demo/edge'), directory, { recursive: true });
  script = await bundlers.wrangler(directory, 'worker.ts');
  const { generateKeyPair } = requireInstalled('headsign');
  const ids = [ALGORITHM, ALGORITHM, ALGORITHM, 'mqom3-cat1-gf16-fast-ct'];
  [signer, trusted, untrusted, disallowed] = await Promise.all(
    ids.map(async (id) => (await generateKeyPair(id)).secretKey),
  );
});

function withVerifier(
  use,
  jwks = [signer, trusted, disallowed].map((key) => key.publicKey.toJwk()),
) {
  const bindings = { PUBLIC_KEYS: JSON.stringify({ keys: jwks }) };
  const durableObjects = { REPLAYS: { className: 'ReplayRecord', useSQLite: true } };
  return withWorkerd(script, { bindings, durableObjects }, use);
}

/**
 * Sends `signed` to `url`, and resolves to the status and error code. `writeBody` writes the body.
 */
function sendRequest(url, signed, writeBody = (request) => request.end(signed.body)) {
  const { method, host, path, body, chunked } = signed;
  const framing = chunked ? { 'transfer-encoding': 'chunked' } : { 'content-length': body.length };
  const headers = { host, ...framing, ...getHeaders(signed) };
  return new Promise((resolve, reject) => {
    const request = createHttpRequest(url, { method, path, headers, agent: false }, (response) => {
      const { statusCode } = response;
      const toOutcome = (content) =>
        `${statusCode} ${statusCode === 200 ? 'accepted' : content.split(':')[0]}`;
      resolve(
        text(response)
          .then(toOutcome)
          .finally(() => request.destroy()),
      );
    });
    writeBody(request.on('error', reject));
  });
}

test('the worker has at most 25 lines', () => {
  expect(
    readFileSync(join(directory, 'worker.ts'), 'utf8').trimEnd().split('\n').length,
  ).toBeLessThanOrEqual(25);
});

test('each case has its status and code, with every method and both framings', async () => {
  await withVerifier(async (url) => {
    for (let index = 0; index < 6; index++) {
      for (const [title, code, sign] of CASES) {
        const signed = await sign(createUnsignedRequest(index, signer), { trusted, untrusted });
        // The worker rejects a large Content-Length before reading, so writing the body could fail.
        const isRejectedEarly = code === 'MESSAGE_TOO_LARGE' && !signed.chunked;
        const outcome = await sendRequest(
          url,
          signed,
          isRejectedEarly ? (request) => request.write('x') : undefined,
        );
        expect(outcome, `${title} ${index}`).toBe(`${STATUS[code] ?? 401} ${code}`);
      }
    }
  });
});

test('of 100 concurrent copies of one request, exactly one is accepted', async () => {
  const signed = await signTestRequest(createUnsignedRequest(0, signer));
  const outcomes = await withVerifier((url) =>
    Promise.all(Array.from({ length: 100 }, () => sendRequest(url, signed))),
  );
  expect(outcomes.sort()).toEqual(['200 accepted', ...Array(99).fill('401 REQUEST_REPLAYED')]);
});

test('invalid headers are rejected before the body has arrived', async () => {
  const unsigned = createUnsignedRequest(0, signer);
  const cases = [
    ['400 INVALID_ARGUMENT', { ...unsigned, headers: {} }],
    ['401 INVALID_SIGNATURE', await signAndAlter(unsigned)],
    [
      '401 INVALID_SIGNATURE',
      await signTestRequest({
        ...unsigned,
        method: 'GET',
        chunked: false,
        fields: ['@method', '@target-uri'],
      }),
    ],
  ];
  await withVerifier(async (url) => {
    for (const [expected, signed] of cases) {
      expect(await sendRequest(url, signed, (request) => request.flushHeaders())).toBe(expected);
    }
  });
});

test('a body is reassembled from chunks of any size', async () => {
  const signed = await signTestRequest({
    ...createUnsignedRequest(0, signer),
    body: createSampleBytes(MAX_BODY_BYTES),
  });
  const writeBody = (request) => {
    for (let i = 0; i < 5000; i++) request.write(signed.body.subarray(i, i + 1));
    request.end(signed.body.subarray(5000));
  };
  expect(await withVerifier((url) => sendRequest(url, signed, writeBody))).toBe('200 accepted');
});

test('a key of an algorithm outside the allowlist is unknown', async () => {
  const signed = await signTestRequest(createUnsignedRequest(0, disallowed));
  expect(await withVerifier((url) => sendRequest(url, signed))).toBe('401 UNKNOWN_KEY');
});

test('a secret key in PUBLIC_KEYS fails every request with status 500', async () => {
  const signed = await signTestRequest(createUnsignedRequest(0, signer));
  expect(await withVerifier((url) => sendRequest(url, signed), [signer.toJwk()])).toMatch(/^500 /);
});

test('the client signs requests that the worker accepts', async () => {
  writeFiles(directory, {
    'trusted.key': JSON.stringify(signer.toJwk()),
    'untrusted.key': JSON.stringify(untrusted.toJwk()),
  });
  const kid = await calculateJwkThumbprint(signer.publicKey.toJwk());
  await withVerifier(async (url) => {
    const runClient = (key, ...body) =>
      runProgram(directory, process.execPath, ['client.mts', key, `${url}a b?c=é#d`, ...body]);
    expect(await runClient('trusted.key', 'hello')).toEqual({
      status: 0,
      stdout: `200 POST of 5 bytes, signed by ${kid}\n`,
      stderr: '',
    });
    expect(await runClient('untrusted.key')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^401 UNKNOWN_KEY/),
    });
  });
});
