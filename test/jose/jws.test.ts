import * as fc from 'fast-check';
import { importPublicKey } from 'headsign';
import { signJws, signJwt, verifyJws, verifyJwt } from 'headsign/jose';
import { createPool } from 'headsign/workers';
import { decodeProtectedHeader } from 'jose';
import { describe, expect, test, vi } from 'vitest';
import {
  importFreshLibrary,
  expectError,
  flipBit,
  ID,
  MiB,
  createSampleBytes,
  encodeUtf8,
} from '../support/library.ts';
import {
  createRecordingPool,
  createPublicKeys,
  decodePart,
  encodePart,
  HYBRID_ID,
  OTHER_ID,
  createKeyPair,
  signParts,
  buildToken,
  replacePart,
} from './support.ts';

const alice = await createKeyPair('alice');
const bob = await createKeyPair('bob');
const carol = await createKeyPair('carol', OTHER_ID);
const PAYLOAD = createSampleBytes(100);
const token = await signJws(alice.secretKey, PAYLOAD, { header: { cty: 'é' } });

const createRejectionCheck = (code) => async (keys, invalidToken, message, options) => {
  for (const verify of [verifyJws, verifyJwt]) {
    const error = await expectError(verify(keys, invalidToken, options), code);
    expect(error.message).toMatch(message);
  }
};
const expectInvalidToken = createRejectionCheck('INVALID_TOKEN');
const expectUnknownKey = createRejectionCheck('UNKNOWN_KEY');
const createNestedArray = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));

describe('signing', () => {
  test('signJws writes a JWS whose signature has no context', async () => {
    const [header, payload, signature] = token.split('.');
    expect(decodeProtectedHeader(token)).toEqual({
      alg: ID,
      kid: alice.kid,
      typ: 'JOSE',
      cty: 'é',
    });
    expect(payload).toBe(encodePart(PAYLOAD));
    const request = {
      message: encodeUtf8(`${header}.${payload}`),
      signature: decodePart(signature),
    };
    expect(await alice.publicKey.verify(request)).toBe(true);
  });

  test('reads its inputs before it returns', async () => {
    const [payload, header] = [encodeUtf8('abc'), { n: 1 }];
    const pending = signJws(alice.secretKey, payload, { header });
    payload.fill(0);
    header.n = 2;
    const verified = await verifyJws(alice.publicKey, await pending);
    expect(verified).toMatchObject({ payload: encodeUtf8('abc'), protectedHeader: { n: 1 } });
  });

  test.each([
    ...['alg', 'kid', 'crit', 'b64'].map((name) => ({ header: { [name]: false } })),
    { header: { toJSON: () => ({ alg: 'none' }) } },
    { header: new Map([['typ', 'x']]) },
    { header: [] },
    { header: null },
    { header: { n: 1n } },
    { header: { date: new Date(NaN) } },
    { header: { nested: createNestedArray(32) } },
    { pool: {} },
    { pool: null },
    { context: encodeUtf8('x') },
  ])('rejects the options %o', async (options) => {
    await expectError(signJws(alice.secretKey, PAYLOAD, options), 'INVALID_ARGUMENT');
    await expectError(signJwt(alice.secretKey, { exp: 1 }, options), 'INVALID_ARGUMENT');
  });

  test('takes only a secret key and bytes', async () => {
    await expectError(signJws(alice.publicKey, PAYLOAD), 'INVALID_ARGUMENT');
    await expectError(signJws(alice.secretKey.toJwk(), PAYLOAD), 'INVALID_ARGUMENT');
    await expectError(signJws(alice.secretKey, 'text'), 'INVALID_ARGUMENT');
  });

  test('rejects a token that would be too long to verify', async () => {
    const longToken = await signJws(alice.secretKey, new Uint8Array(0.75 * MiB - 9000));
    expect((await verifyJws(alice.publicKey, longToken)).key).toBe(alice.publicKey);
    for (const length of [0.75 * MiB - 2000, 0.75 * MiB, 200 * MiB]) {
      await expectError(signJws(alice.secretKey, new Uint8Array(length)), 'MESSAGE_TOO_LARGE');
    }
  });
});

describe('the key', () => {
  test('that kid names is the only one tried', async () => {
    const keys = [bob.publicKey, carol.publicKey, alice.publicKey];
    const { triedKeys, pool } = createRecordingPool();
    const verified = await verifyJws(keys, token, { pool });
    expect(verified.key).toBe(alice.publicKey);
    expect(verified.payload).toEqual(PAYLOAD);
    expect(triedKeys).toHaveLength(1);
    await expectInvalidToken(
      keys,
      await buildToken(alice, {}, { kid: bob.kid }),
      /invalid signature/,
    );
  });

  test.each([undefined, '2026-1', 7, null])('is searched for when kid is %s', async (kid) => {
    const keys = [bob.publicKey, carol.publicKey, alice.publicKey];
    const { triedKeys, pool } = createRecordingPool();
    const { key } = await verifyJws(keys, await buildToken(alice, {}, { kid }), { pool });
    expect(key).toBe(alice.publicKey);
    expect(triedKeys.map(({ algorithm }) => algorithm)).toEqual([ID, ID]);
  });

  test('is searched for among eight, and not among nine', async () => {
    const tokenWithoutKid = await buildToken(alice, {}, { kid: undefined });
    const duplicate = await importPublicKey(alice.publicKey.toJwk());
    const eight = [...(await createPublicKeys(7)), alice.publicKey, duplicate, carol.publicKey];
    expect((await verifyJws(eight, tokenWithoutKid)).key).toBe(alice.publicKey);
    const { triedKeys, pool } = createRecordingPool();
    await expectUnknownKey([...eight, bob.publicKey], tokenWithoutKid, /more than 8/, { pool });
    expect(triedKeys).toEqual([]);
    expect((await verifyJws([...eight, bob.publicKey], token)).key).toBe(alice.publicKey);
  });

  test('is UNKNOWN_KEY unless it is trusted', async () => {
    await expectUnknownKey(bob.publicKey, token, alice.kid);
    await expectUnknownKey(
      bob.publicKey,
      await buildToken(alice, {}, { kid: '\x1b[2J' }),
      /key id$/,
    );
    await expectInvalidToken(
      bob.publicKey,
      await buildToken(alice, {}, { kid: undefined }),
      /invalid signature/,
    );
    await expectUnknownKey([], token, /algorithm/);
    await expectUnknownKey(carol.publicKey, token, /algorithm/);
  });

  test.each(['none', 'HS256', ID.toUpperCase(), OTHER_ID, HYBRID_ID])(
    'determines the algorithm: a valid signature under the alg %s is rejected',
    async (alg) => {
      const mislabelled = await buildToken(alice, {}, { alg });
      const expectRejection = alg === OTHER_ID ? expectInvalidToken : expectUnknownKey;
      await expectRejection([alice.publicKey, carol.publicKey], mislabelled, /signature/);
    },
  );

  test('may be from another copy of the library', async () => {
    const other = await importFreshLibrary();
    const secretKey = await other.importSecretKey(alice.secretKey.toJwk());
    const { key } = await verifyJws(secretKey.publicKey, await signJws(secretKey, encodeUtf8('')));
    expect(key).toBe(secretKey.publicKey);
  });
});

const flipPartBit = (part) => encodePart(flipBit(decodePart(part), 40));
const HEADER = encodePart({ alg: ID, pad: 'x' });
/** Sets an unused bit of the last character, which does not change the decoded bytes. */
const setTrailingBit = (part) =>
  part.slice(0, -1) + String.fromCharCode(part.charCodeAt(part.length - 1) + 1);

test.each([
  ['another payload', () => replacePart(token, 1, flipPartBit), /invalid signature/],
  ['another signature', () => replacePart(token, 2, flipPartBit), /invalid signature/],
  ['another header', () => replacePart(token, 0, () => HEADER), /invalid signature/],
  ['no signature', () => replacePart(token, 2, () => ''), /invalid signature/],
  [
    'a longer signature',
    () => replacePart(token, 2, (s) => encodePart([...decodePart(s), 0])),
    /invalid signature/,
  ],
  ['no characters', () => '', /three parts/],
  ['two parts', () => token.slice(0, token.lastIndexOf('.')), /three parts/],
  ['four parts', () => `${token}.`, /three parts/],
  ['padding', () => signParts(alice, HEADER, 'e30='), /canonical/],
  ['plain base64', () => signParts(alice, HEADER, '+/8'), /canonical/],
  [
    'a trailing bit in the payload',
    () => signParts(alice, HEADER, setTrailingBit('e30')),
    /canonical/,
  ],
  [
    'a trailing bit in the header',
    () => signParts(alice, setTrailingBit(HEADER), 'e30'),
    /canonical/,
  ],
  [
    'a trailing bit in the signature',
    () => replacePart(token, 2, () => setTrailingBit('AA')),
    /canonical/,
  ],
  ['a line end', () => `${token}\n`, /white space/],
  ['the Bearer prefix', () => `Bearer ${token}`, /"Bearer"/],
  ['quotes', () => `"${token}"`, /inside quotes/],
  ['crit', () => buildToken(alice, {}, { crit: ['exp'], exp: 1 }), /"crit"/],
  ['an empty crit', () => buildToken(alice, {}, { crit: [] }), /"crit"/],
  ['b64', () => buildToken(alice, {}, { b64: false }), /"b64"/],
  ['no alg', () => buildToken(alice, {}, { alg: undefined }), /"alg"/],
  ['an array as alg', () => buildToken(alice, {}, { alg: [ID] }), /"alg"/],
  ['an escape sequence as alg', () => buildToken(alice, {}, { alg: '\x1b[2J' }), /as its "alg"$/],
  ...['null', '[]', '{', `\ufeff{"alg":"${ID}"}`].map((json) => [
    `the header ${json}`,
    () => signParts(alice, encodePart(json), 'e30'),
    /JSON object/,
  ]),
  [
    'a header in Latin-1',
    () => signParts(alice, encodePart(Buffer.from(`{"alg":"${ID}","a":"é"}`, 'latin1')), 'e30'),
    /UTF-8/,
  ],
  ['1 MiB of dots', () => '.'.repeat(MiB), /three parts/],
  [
    'a valid signature of over 1 MiB',
    () => buildToken(alice, { a: 'x'.repeat(0.75 * MiB) }),
    /1 MiB/,
  ],
])('a token with %s is rejected', async (_, createToken, message) => {
  await expectInvalidToken(alice.publicKey, await createToken(), message);
});

describe('the header limits', () => {
  test.each([
    [
      /over the limit of 64 KiB/,
      `{"alg":"${ID}","a":${'['.repeat(350_000)}${']'.repeat(350_000)}}`,
    ],
    [/over the limit of 64 KiB/, `{"alg":"${ID}"}`.padEnd(49_153)],
    [/32 levels/, JSON.stringify({ alg: ID, nested: createNestedArray(32) })],
  ])('%s is rejected before parsing: %#', async (message, json) => {
    const invalidToken = await signParts(alice, encodePart(json), 'e30');
    const parse = vi.spyOn(JSON, 'parse');
    await expectInvalidToken(alice.publicKey, invalidToken, message);
    expect(parse).not.toHaveBeenCalled();
  });

  test('a header at the limits verifies, and brackets in strings do not count', async () => {
    const json = JSON.stringify({ alg: ID, a: createNestedArray(31), b: '\\"[{'.repeat(99) });
    const largeToken = await signParts(alice, encodePart(json.padEnd(49_152)), 'e30');
    expect((await verifyJws(alice.publicKey, largeToken)).key).toBe(alice.publicKey);
  });

  test('signing rejects a header over 64 KiB', async () => {
    const header = { padding: 'x'.repeat(49_152) };
    await expectError(signJws(alice.secretKey, PAYLOAD, { header }), 'MESSAGE_TOO_LARGE');
  });
});

describe('a key resolver', () => {
  test('receives the hint, and its keys are selected like an array', async () => {
    const resolver = vi.fn(async () => [bob.publicKey, alice.publicKey]);
    expect((await verifyJws(resolver, token)).key).toBe(alice.publicKey);
    await verifyJws(resolver, await buildToken(alice, {}, { kid: { $ne: null } }));
    expect(resolver.mock.calls).toEqual([[{ alg: ID, kid: alice.kid }], [{ alg: ID }]]);
    await expectUnknownKey(async () => [], token, /algorithm/);
  });

  test('is not called for a malformed token', async () => {
    const resolver = vi.fn();
    await expectInvalidToken(resolver, `${token}.`, /three parts/);
    expect(resolver).not.toHaveBeenCalled();
  });

  test('must resolve public keys, and its error is passed on', async () => {
    for (const result of [undefined, [alice.secretKey], [alice.publicKey.toJwk()]]) {
      await expectError(
        verifyJws(async () => result, token),
        'INVALID_ARGUMENT',
      );
    }
    await expect(verifyJws(() => Promise.reject('offline'), token)).rejects.toBe('offline');
  });
});

test('a key in the header is not trusted', async () => {
  const forged = await buildToken(bob, {}, { jwk: bob.publicKey.toJwk() });
  await expectUnknownKey(alice.publicKey, forged, bob.kid);
});

test('an invalid argument is not reported as an invalid token', async () => {
  await expectError(verifyJws(alice.publicKey, encodeUtf8(token)), 'INVALID_ARGUMENT');
  await expectError(verifyJws(token, alice.publicKey), 'INVALID_ARGUMENT');
  await expectError(verifyJws(alice.secretKey, token), 'INVALID_ARGUMENT');
  await expectError(verifyJws(alice.publicKey, token, { audience: 'api' }), 'INVALID_ARGUMENT');
});

const REJECTION = { code: expect.stringMatching(/^(INVALID_TOKEN|UNKNOWN_KEY)$/) };

test('no edit of a token verifies', async () => {
  const position = fc.oneof(fc.nat(300), fc.nat(token.length), fc.constant(token.length - 1));
  const edit = [position, fc.nat(3), fc.string({ unit: 'binary', maxLength: 3 })];
  const property = fc.asyncProperty(...edit, async (offset, removed, inserted) => {
    const edited = token.slice(0, offset) + inserted + token.slice(offset + removed);
    fc.pre(edited !== token);
    await expect(verifyJws(alice.publicKey, edited)).rejects.toMatchObject(REJECTION);
  });
  await fc.assert(property, { numRuns: 300 });
});

test('any JSON as a header is rejected with a code', async () => {
  const names = fc.constantFrom('alg', 'kid', 'crit', 'typ', '__proto__', 'toString');
  const header = fc.oneof(
    fc.jsonValue(),
    fc.dictionary(names, fc.oneof(fc.constant(ID), fc.jsonValue())),
  );
  const property = fc.asyncProperty(header, async (value) => {
    const forged = `${encodePart(JSON.stringify(value))}.e30.AAAA`;
    await expect(verifyJws(alice.publicKey, forged)).rejects.toMatchObject(REJECTION);
  });
  await fc.assert(property, { numRuns: 300 });
});

test('a hybrid signs tokens, and its post-quantum component alone does not verify', async () => {
  const { secretKey, publicKey, kid } = await createKeyPair('alice', HYBRID_ID);
  const signed = await signJwt(secretKey, { sub: 'a' }, { expiresIn: 60 });
  const { protectedHeader } = await verifyJwt([alice.publicKey, publicKey], signed);
  expect(protectedHeader).toEqual({ alg: HYBRID_ID, kid, typ: 'JWT' });
  const truncatedToken = replacePart(signed, 2, (part) =>
    encodePart(decodePart(part).subarray(0, -64)),
  );
  await expectInvalidToken(publicKey, truncatedToken, /invalid signature/);
});

test.each([ID, HYBRID_ID])('a pool signs and verifies for %s', async (id) => {
  const { secretKey, publicKey } = await createKeyPair('alice', id);
  const pool = createPool({ size: 1 });
  const signed = await signJwt(secretKey, { sub: 'a' }, { pool, expiresIn: 60 });
  try {
    expect((await verifyJwt(publicKey, signed)).payload.sub).toBe('a');
    expect((await verifyJwt(publicKey, signed, { pool })).key).toBe(publicKey);
    await expectInvalidToken(publicKey, replacePart(signed, 2, flipPartBit), /invalid signature/, {
      pool,
    });
  } finally {
    await pool.close();
  }
  await expectError(signJwt(secretKey, { exp: 1 }, { pool }), 'POOL_CLOSED');
  await expectError(verifyJwt(publicKey, signed, { pool }), 'POOL_CLOSED');
});
