import { runInNewContext } from 'node:vm';
import * as fc from 'fast-check';
import { signJws, signJwt, verifyJwt } from 'headsign/jose';
import { decodeJwt, decodeProtectedHeader, UnsecuredJWT } from 'jose';
import { describe, expect, test, vi } from 'vitest';
import { encodeUtf8, expectError, ID } from '../support/library.ts';
import { encodePart, createKeyPair, buildToken } from './support.ts';

const alice = await createKeyPair('alice');
const bob = await createKeyPair('bob');
const NOW = 1_800_000_000;
const currentDate = new Date(NOW * 1000);

const getOutcome = (token, options) =>
  verifyJwt(alice.publicKey, token, { currentDate, ...options }).then(
    () => 'valid',
    (error) => error.code,
  );

describe('signing', () => {
  test('jose decodes the claims and the header', async () => {
    vi.spyOn(Date, 'now').mockReturnValue(NOW * 1000 + 999);
    const claims = { sub: 'Zoë 🔑', aud: ['a', 'b'], roles: [{ id: null }], lone: '\ud800' };
    const token = await signJwt(alice.secretKey, Object.freeze(claims), { expiresIn: 60 });
    const payload = { ...claims, iat: NOW, exp: NOW + 60 };
    const protectedHeader = { alg: ID, kid: alice.kid, typ: 'JWT' };
    expect(decodeJwt(token)).toEqual(payload);
    expect(decodeProtectedHeader(token)).toEqual(protectedHeader);
    const verified = await verifyJwt(alice.publicKey, token, { audience: 'b' });
    expect(verified).toEqual({ payload, protectedHeader, key: alice.publicKey });
  });

  test("keeps the caller's typ, iat and exp, and omits undefined members", async () => {
    const claims = { iat: 5, exp: 9, sub: undefined };
    const token = await signJwt(alice.secretKey, claims, { header: { typ: 'at+jwt' } });
    expect(decodeJwt(token)).toStrictEqual({ iat: 5, exp: 9 });
    expect(decodeProtectedHeader(token).typ).toBe('at+jwt');
  });

  test("takes another realm's objects", async () => {
    const [claims, date] = runInNewContext('[{ exp: 10, a: [{}] }, new Date(0)]');
    const token = await signJwt(alice.secretKey, claims);
    expect(await getOutcome(token, { currentDate: date })).toBe('valid');
  });

  test('expiresIn: Infinity writes no exp, and a valid Date is written as a string', async () => {
    const token = await signJwt(alice.secretKey, { date: new Date(0) }, { expiresIn: Infinity });
    expect(decodeJwt(token)).toStrictEqual({
      date: '1970-01-01T00:00:00.000Z',
      iat: expect.any(Number),
    });
  });

  const cycle = {};
  cycle.self = cycle;

  test.each([
    [{ exp: NOW }, { expiresIn: 60 }, /expiresIn must be omitted/],
    [{ exp: NOW }, { expiresIn: Infinity }, /expiresIn must be omitted/],
    ...['1h', NaN, -Infinity, null, undefined].map((expiresIn) => [
      {},
      { expiresIn },
      /number of seconds/,
    ]),
    [{}, undefined, /expiresIn must be/],
    [{ exp: undefined }, {}, /expiresIn must be/],
    [{}, { expiresIn: NOW * 1000 }, /milliseconds/],
    [{ exp: NOW * 1000 }, {}, /milliseconds/],
    [{ exp: currentDate }, {}, /"exp" must be a number/],
    [{ exp: null }, {}, /"exp" must be a number/],
    [{ sub: 7 }, {}, /"sub" must be a string/],
    [{ aud: ['a', 7] }, {}, /"aud"/],
    ...[NaN, new Set(['admin']), Promise.resolve(), () => 1, 1n, new Uint8Array(1), cycle].map(
      (value) => [{ value }, {}, /representable in JSON/],
    ),
    ...[
      new Date(NaN),
      [new Date(NaN)],
      runInNewContext('new Date(NaN)'),
      [undefined],
      Object(NaN),
    ].map((value) => [
      { value },
      { expiresIn: 60 },
      /^claims\["\w+"\] must be representable in JSON/,
    ]),
    ...[undefined, null, 'claims', [], new Map([['sub', 'a']]), Promise.resolve({})].map(
      (claims) => [claims, {}, /^claims must be (an object|representable)/],
    ),
  ])('rejects the claims %o with the options %o', async (claims, options, message) => {
    const error = await expectError(signJwt(alice.secretKey, claims, options), 'INVALID_ARGUMENT');
    expect(error.message).toMatch(message);
  });
});

test.each([
  ['valid', {}, {}],
  ['valid', { exp: NOW + 1, nbf: NOW }, {}],
  ['valid', { exp: NOW + 0.5 }, {}],
  ['valid', { exp: NOW - 29, nbf: NOW + 30 }, { clockTolerance: 30 }],
  ['TOKEN_EXPIRED', { exp: NOW }, {}],
  ['TOKEN_EXPIRED', { exp: 0 }, {}],
  ['TOKEN_EXPIRED', { exp: NOW - 30 }, { clockTolerance: 30 }],
  ['CLAIM_MISMATCH', { nbf: NOW + 1 }, {}],
  ['CLAIM_MISMATCH', { nbf: NOW + 31 }, { clockTolerance: 30 }],
  ['valid', { iss: 'a' }, {}],
  ['valid', { iss: 'a' }, { issuer: 'a' }],
  ['valid', { iss: 'b' }, { issuer: ['a', 'b'] }],
  ['CLAIM_MISMATCH', { iss: 'A' }, { issuer: 'a' }],
  ['CLAIM_MISMATCH', { iss: 'a' }, { issuer: 'ab' }],
  ['CLAIM_MISMATCH', { iss: 'a' }, { issuer: '' }],
  ['CLAIM_MISMATCH', { iss: 'a' }, { issuer: [] }],
  ['CLAIM_MISMATCH', {}, { issuer: 'a' }],
  ['CLAIM_MISMATCH', { iss: 'b', exp: 0 }, { issuer: 'a' }],
  ['valid', { sub: 'a' }, { subject: 'a' }],
  ['CLAIM_MISMATCH', { sub: 'a' }, { subject: '' }],
  ['CLAIM_MISMATCH', {}, { subject: 'a' }],
  ['valid', { jti: '', role: null }, { requiredClaims: ['jti', 'role'] }],
  ['CLAIM_MISMATCH', { jti: 'a' }, { requiredClaims: ['jti', 'exp'] }],
  ['CLAIM_MISMATCH', {}, { requiredClaims: ['toString'] }],
  ['valid', { iat: NOW - 60 }, { maxTokenAge: 60 }],
  ['TOKEN_EXPIRED', { iat: NOW - 61 }, { maxTokenAge: 60 }],
  ['TOKEN_EXPIRED', { iat: NOW - 1 }, { maxTokenAge: 0 }],
  ['CLAIM_MISMATCH', { iat: NOW + 1 }, { maxTokenAge: 60 }],
  ['CLAIM_MISMATCH', { exp: 0 }, { maxTokenAge: 60 }],
  ['valid', { aud: 'a' }, { audience: 'a' }],
  ['valid', { aud: ['a', 'b'] }, { audience: ['b', 'c'] }],
  ['CLAIM_MISMATCH', { aud: 'ab' }, { audience: 'a' }],
  ['CLAIM_MISMATCH', { aud: [] }, { audience: 'a' }],
  ['CLAIM_MISMATCH', {}, { audience: 'a' }],
  ['CLAIM_MISMATCH', { aud: 'a' }, {}],
  ['CLAIM_MISMATCH', { aud: '' }, {}],
  ['CLAIM_MISMATCH', { aud: [] }, {}],
  ...['exp', 'nbf', 'iat'].map((name) => ['CLAIM_MISMATCH', { [name]: `${NOW}` }, {}]),
  ...['exp', 'iss', 'sub', 'jti', 'aud'].map((name) => ['CLAIM_MISMATCH', { [name]: null }, {}]),
  ['CLAIM_MISMATCH', { iss: ['a'] }, { issuer: 'a' }],
  ['CLAIM_MISMATCH', { aud: ['a', 1] }, { audience: 'a' }],
  ['CLAIM_MISMATCH', '{"exp":1e999}', {}],
  ...['', 'null', '[]', '"a"', '\ufeff{}', [0x7b, 0x22, 0xff, 0x22, 0x3a, 0x31, 0x7d]].map(
    (payload) => ['INVALID_TOKEN', payload, {}],
  ),
])('%s: the claims %j with the options %j', async (outcome, claims, options) => {
  expect(await getOutcome(await buildToken(alice, claims), options)).toBe(outcome);
});

test.each([
  ['valid', undefined, undefined],
  ['valid', 'application/jwt', undefined],
  ...['at+jwt', 'JOSE', '', null, ['JWT']].map((typ) => ['CLAIM_MISMATCH', typ, undefined]),
  ['valid', 'application/AT+JWT', 'at+jwt'],
  ['valid', 'JWT', 'application/jwt'],
  ['CLAIM_MISMATCH', 'JWT', 'at+jwt'],
  ['CLAIM_MISMATCH', 'text/jwt', 'jwt'],
  ['CLAIM_MISMATCH', undefined, 'JWT'],
  ['CLAIM_MISMATCH', ['JWT'], 'JWT'],
])('%s: the typ %j where %j is expected', async (outcome, actual, typ) => {
  expect(await getOutcome(await buildToken(alice, {}, { typ: actual }), typ && { typ })).toBe(
    outcome,
  );
});

test('a result of signJws is a JWT only if its header has typ JWT', async () => {
  const signClaims = (options) => signJws(alice.secretKey, encodeUtf8('{"sub":"admin"}'), options);
  expect(await getOutcome(await signClaims())).toBe('CLAIM_MISMATCH');
  expect(await getOutcome(await signClaims({ header: { typ: undefined } }))).toBe('CLAIM_MISMATCH');
  expect(await getOutcome(await signClaims({ header: { typ: 'JWT' } }))).toBe('valid');
});

test('no claim is checked before the signature', async () => {
  for (const claims of [{ exp: 0 }, { exp: 'soon' }, { aud: 'other' }]) {
    expect(await getOutcome(await buildToken(bob, claims, { kid: alice.kid }))).toBe(
      'INVALID_TOKEN',
    );
  }
});

test('currentDate defaults to the current time', async () => {
  const token = await signJwt(alice.secretKey, {}, { expiresIn: 600 });
  expect(await getOutcome(token, { currentDate: undefined })).toBe('valid');
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 600_000);
  expect(await getOutcome(token, { currentDate: undefined })).toBe('TOKEN_EXPIRED');
});

test.each([
  ...[NaN, Infinity, -1, '5s', null].map((clockTolerance) => ({ clockTolerance })),
  ...[new Date(NaN), NOW, null, { getTime: 1 }].map((currentDate) => ({ currentDate })),
  { issuer: /a/ },
  { issuer: null },
  { issuer: new Array(1) },
  { audience: ['a', undefined] },
  { typ: 1 },
  { subject: ['a'] },
  { requiredClaims: [1] },
  ...['1h', -1, NaN, null].map((maxTokenAge) => ({ maxTokenAge })),
  ...['issuer', 'audience', 'typ', 'subject', 'requiredClaims', 'maxTokenAge'].map((name) => ({
    [name]: undefined,
  })),
  { aud: 'a' },
])('the options %o are INVALID_ARGUMENT, whatever the token', async (options) => {
  expect(await getOutcome('', options)).toBe('INVALID_ARGUMENT');
});

test('verifyJwt and the package jose agree on random claims', async () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const names = fc.oneof(name, fc.array(name, { maxLength: 2 }));
  const time = fc.integer({ min: NOW - 2, max: NOW + 4 });
  const claims = fc.record(
    {
      iss: name,
      sub: name,
      aud: names,
      exp: time,
      nbf: time.map((t) => t - 3),
      iat: time.map((t) => t - 3),
    },
    { requiredKeys: ['aud'], noNullPrototype: true },
  );
  const options = fc.record(
    {
      issuer: names,
      audience: names,
      subject: name,
      clockTolerance: fc.nat(2),
      maxTokenAge: fc.integer({ min: 1, max: 3 }),
      requiredClaims: fc.subarray(['exp', 'sub']),
    },
    { requiredKeys: ['audience'] },
  );
  // This mock pool accepts every signature, because only the claims are under test.
  const pool = { verify: async () => true, verifyMany: () => {} };
  const outcomes = new Set();
  const property = fc.asyncProperty(claims, options, async (payload, expected) => {
    let joseOutcome = 'valid';
    try {
      const unsecured = new UnsecuredJWT(payload).encode();
      UnsecuredJWT.decode(unsecured, { ...expected, currentDate });
    } catch ({ code }) {
      joseOutcome = code === 'ERR_JWT_EXPIRED' ? 'TOKEN_EXPIRED' : 'CLAIM_MISMATCH';
    }
    outcomes.add(joseOutcome);
    const token = `${encodePart({ alg: ID })}.${encodePart(payload)}.AA`;
    const outcome = await getOutcome(token, { ...expected, pool });
    // For an expired token whose `iat` is in the future, jose reports the expiry first.
    const hasBothErrors =
      joseOutcome === 'TOKEN_EXPIRED' &&
      expected.maxTokenAge &&
      payload.iat > NOW + (expected.clockTolerance ?? 0);
    expect(outcome).toBe(hasBothErrors ? 'CLAIM_MISMATCH' : joseOutcome);
  });
  await fc.assert(property, { numRuns: 2000 });
  expect(outcomes.size).toBe(3);
});
