// Tests each parser on corrupted and arbitrary text. `npm run fuzz` runs more iterations.
import * as fc from 'fast-check';
import { generateKeyPair, importKeySet, importPublicKey, importSecretKey } from 'headsign';
import { createRemoteKeySet } from 'headsign/jose';
import { describe, expect, test } from 'vitest';
import { findExceededJsonLimit } from '../../src/jose/encoding.ts';
import { formatRecord, parseRsp, RspError } from '../../src/kat/rsp.ts';
import {
  FileFormatError,
  formatKeyFile,
  formatSignatureFile,
  identifyKeyFile,
  MAX_FILE_BYTES,
  parseSignatureFile,
} from '../../src/files/index.ts';
import { familySets, ID, createSampleBytes } from '../support/library.ts';

const PROPERTY_COUNT = 6;
const fuzzOptions = process.env.HEADSIGN_FUZZ && JSON.parse(process.env.HEADSIGN_FUZZ);
const budgetMs = fuzzOptions ? (1000 * fuzzOptions.seconds) / PROPERTY_COUNT : 0;

function defineFuzzTest(name, arbitrary, check) {
  test(name, { timeout: budgetMs + 120_000 }, async () => {
    const deadline = performance.now() + budgetMs;
    let inputCount = 0;
    do {
      await fc.assert(fc.asyncProperty(arbitrary, check), {
        numRuns: 1000,
        seed: (fuzzOptions?.seed ?? 1) + inputCount,
      });
      inputCount += 1000;
      await new Promise(setImmediate);
    } while (performance.now() < deadline);
    if (fuzzOptions) console.log(`${inputCount} inputs`);
  });
}

const insertedBytes = fc.oneof(
  fc.uint8Array({ maxLength: 4 }),
  fc
    .constantFrom(...'"\\{}[],:=#\n\r \t0Aa_-\uFEFF\x1b')
    .map((character) => Buffer.from(character)),
);

/** A valid file with up to three ranges replaced and possibly truncated, or arbitrary bytes. */
const corruptTexts = (texts) =>
  fc.oneof(
    { weight: 1, arbitrary: fc.uint8Array() },
    { weight: 1, arbitrary: fc.json().map((json) => Buffer.from(json)) },
    {
      weight: 8,
      arbitrary: fc
        .tuple(
          fc.constantFrom(...texts),
          fc.constantFrom('utf8', 'utf8', 'utf16le'),
          fc.array(fc.tuple(fc.nat(), fc.nat(3), insertedBytes), { maxLength: 3 }),
          fc.nat(4000),
        )
        .map(([text, encoding, edits, end]) => {
          let bytes = Buffer.from(text, encoding);
          for (const [position, removed, added] of edits) {
            const offset = position % (bytes.length + 1);
            bytes = Buffer.concat([
              bytes.subarray(0, offset),
              added,
              bytes.subarray(offset + removed),
            ]);
          }
          return bytes.subarray(0, end);
        }),
    },
  );

/** Returns the parser's result, or `undefined` if it throws `ErrorClass` with a printable message. */
function tryParseBytes(parse, bytes, ErrorClass) {
  try {
    return parse(bytes);
  } catch (error) {
    expect(error).toBeInstanceOf(ErrorClass);
    expect(error.message).toMatch(/^[ -~]{1,200}$/);
  }
}

const pairs = await Promise.all(
  familySets.map(({ id }) => generateKeyPair(id, { seed: createSampleBytes(32) })),
);
const jwks = pairs.flatMap(({ publicKey, secretKey }) => [publicKey.toJwk(), secretKey.toJwk()]);

/** A key has one encoding, so an imported JWK must be exported unchanged. */
async function expectCanonicalImport(jwk) {
  try {
    const key = await (jwk.priv == null ? importPublicKey(jwk) : importSecretKey(jwk));
    const { kty, alg, pub, priv } = jwk;
    expect(key.toJwk()).toEqual({ kty, alg, pub, priv: priv ?? undefined });
  } catch (error) {
    expect(['INVALID_KEY', 'UNKNOWN_ALGORITHM', 'INVALID_ARGUMENT'], error.stack).toContain(
      error.code,
    );
  }
}

defineFuzzTest(
  'a JWK with any value in any member is imported or rejected',
  fc.tuple(
    fc.constantFrom(...jwks),
    fc.constantFrom('kty', 'alg', 'pub', 'priv', 'use', 'key_ops', 'x'),
    fc.oneof(
      fc.anything(),
      fc.constantFrom(...jwks.flatMap(Object.values), '__proto__', 'constructor'),
    ),
  ),
  ([jwk, member, value]) => expectCanonicalImport({ ...jwk, [member]: value }),
);

defineFuzzTest(
  'a key file is imported or rejected',
  corruptTexts(jwks.map(formatKeyFile)),
  async (bytes) => {
    const jwk = tryParseBytes(identifyKeyFile, bytes, FileFormatError)?.jwk;
    if (jwk) await expectCanonicalImport(jwk);
  },
);

defineFuzzTest(
  'a signature file is read or rejected',
  corruptTexts(
    [
      [0],
      [40],
      [41, { comment: 'é' }],
      [9, { name: 'é.zip' }],
      [9, { name: 'a', comment: 'b' }],
    ].map(([length, signedText]) =>
      formatSignatureFile({
        ...signedText,
        algorithm: ID,
        hash: 'SHA-512',
        signature: createSampleBytes(50).subarray(0, length),
      }),
    ),
  ),
  async (bytes) => {
    const file = tryParseBytes(parseSignatureFile, bytes, FileFormatError);
    if (file) expect(parseSignatureFile(formatSignatureFile(file))).toEqual(file);
  },
);

defineFuzzTest(
  'a remote key set resolves canonical keys or is unavailable',
  corruptTexts([JSON.stringify({ keys: jwks.slice(0, 3) })]),
  async (bytes) => {
    const algorithms = familySets.map(({ id }) => id);
    const fetch = async () => new Response(bytes);
    const resolver = createRemoteKeySet('https://keys.invalid/', {
      importKeySet,
      algorithms,
      fetch,
    });
    const keys = await resolver({}).catch((error) => {
      expect(error.code).toBe('KEY_SET_UNAVAILABLE');
      expect(error.message).toMatch(/^[ -~]{1,200}$/);
      return [];
    });
    for (const key of keys) expect(Buffer.from(bytes).toString()).toContain(key.toJwk().pub);
  },
);

const getDepth = (value) =>
  value && typeof value === 'object' ? 1 + Math.max(0, ...Object.values(value).map(getDepth)) : 0;

defineFuzzTest(
  'the JSON depth limit agrees with the depth of the parsed value',
  fc.tuple(
    fc.jsonValue({ stringUnit: fc.constantFrom(...'"\\[]{},a') }),
    fc.integer({ min: 28, max: 33 }),
  ),
  async ([value, extraDepth]) => {
    const text = '['.repeat(extraDepth) + JSON.stringify(value) + ']'.repeat(extraDepth);
    expect(findExceededJsonLimit(text) !== undefined).toBe(getDepth(JSON.parse(text)) > 32);
  },
);

const record = {
  count: '0',
  seed: 'AB'.repeat(48),
  mlen: '2',
  msg: '0102',
  pk: 'CD',
  sk: 'EF',
  smlen: '3',
  sm: '990102',
};

defineFuzzTest(
  'a .rsp file is read or rejected',
  corruptTexts([`# x\n\n${formatRecord(record).repeat(2)}`]),
  async (bytes) => {
    const file = tryParseBytes(parseRsp, bytes, RspError);
    for (const { seed, msg, mlen, sm, smlen } of file?.records ?? []) {
      expect([seed.length, msg.length % 2, sm.length % 2]).toEqual([96, 0, 0]);
      expect(`${mlen} ${smlen} ${seed}${msg}${sm}`).toMatch(/^\d+ \d+ [0-9A-F]*$/);
    }
  },
);

describe('size limits', () => {
  test.each([identifyKeyFile, parseSignatureFile])('%o rejects a file over 4 MiB', (parse) => {
    expect(() => parse(new Uint8Array(MAX_FILE_BYTES + 1))).toThrow('too large');
  });

  test('a JWK member of the wrong length is rejected', async () => {
    await expect(importPublicKey({ ...jwks[0], pub: 'A'.repeat(1 << 26) })).rejects.toMatchObject({
      code: 'INVALID_KEY',
    });
  });
});
