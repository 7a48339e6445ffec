// Tests signature files of version 3, which sign the file's name.
import * as fc from 'fast-check';
import { signFile, verifyFile } from 'headsign/files';
import { expect, test } from 'vitest';
import { createKeyPair, decodePart } from '../jose/support.ts';
import {
  computeDigest,
  concatBytes,
  createSampleBytes,
  encodeLittleEndian,
  expectError,
  ID,
} from '../support/library.ts';

const { secretKey, publicKey: key, kid } = await createKeyPair('alice');
const DATA = createSampleBytes(100);
const NAME = 'Zo\u00eb.zip';
const signedFile = await signFile(secretKey, [DATA], { name: NAME, comment: 'v1' });

const verifyData = (signature, options) =>
  verifyFile(key, { source: [DATA], signature, ...options });
const editMembers = (members) => JSON.stringify({ ...JSON.parse(signedFile), ...members });

test.each(['für alle', undefined])(
  'the context binds the name and the comment %j',
  async (comment) => {
    const text = await signFile(secretKey, [DATA], { name: NAME.normalize('NFD'), comment });
    const { sig } = JSON.parse(text);
    const hash = 'SHAKE256';
    const members = { v: 3, alg: ID, hash, kid, name: NAME, comment, sig };
    expect(JSON.stringify(JSON.parse(text))).toBe(JSON.stringify(members));
    expect(text).toMatch(/^[ -~]+\n$/);
    const signedText = concatBytes(encodeLittleEndian(8, 4), NAME, comment ?? '');
    const context = concatBytes('headsign file v3', computeDigest('SHA-512', signedText));
    const request = {
      hash,
      digest: computeDigest(hash, DATA),
      signature: decodePart(sig),
      context,
    };
    expect(await key.verifyDigest(request)).toBe(true);
    expect(await verifyData(text)).toStrictEqual({ key, name: NAME, ...(comment && { comment }) });
  },
);

test('the name defaults to that of a File, and the option overrides it', async () => {
  const signature = await signFile(secretKey, new File([DATA], 'dist/debug.zip'));
  const verifyWithFileName = (fileName, options) =>
    verifyData(signature, { source: new File([DATA], fileName), ...options });
  expect((await verifyWithFileName('debug.zip')).name).toBe('debug.zip');
  const error = await expectError(verifyWithFileName('release.zip'), 'NAME_MISMATCH');
  expect(error.message).toMatch(/"debug\.zip".*"release\.zip"/);
  expect((await verifyWithFileName('debug (1).zip', { name: 'debug.zip' })).name).toBe('debug.zip');
  for (const source of [new Blob([DATA]), new File([DATA], '')]) {
    expect(JSON.parse(await signFile(secretKey, source)).v).toBe(1);
  }
});

test('names are compared in NFC, and are case-sensitive', async () => {
  expect((await verifyData(signedFile, { name: NAME.normalize('NFD') })).name).toBe(NAME);
  await expectError(verifyData(signedFile, { name: NAME.toLowerCase() }), 'NAME_MISMATCH');
});

test('the name is compared only after the signature has verified', async () => {
  const error = await expectError(
    verifyData(signedFile, { source: [], name: 'other' }),
    'INVALID_SIGNATURE',
  );
  expect(error.message).not.toContain(NAME);
});

test('NAME_MISMATCH escapes control and format characters', async () => {
  const signature = await signFile(secretKey, [DATA], { name: '\x1b[2J\x9b\u202e\u{e0001}' });
  const error = await expectError(verifyData(signature, { name: 'a\n\u2028' }), 'NAME_MISMATCH');
  expect(error.message).toMatch(/^[ -~]+$/);
});

test.each([
  { name: 'other.zip' },
  { name: `${NAME}v`, comment: '1' },
  { comment: undefined },
  { v: 2 },
  { v: 1 },
])('the edit %j invalidates the signature', async (members) => {
  await expectError(verifyData(editMembers(members)), 'INVALID_SIGNATURE');
});

test.each([undefined, 'v1'])(
  'a name added to an older version is not returned: %j',
  async (comment) => {
    const members = {
      ...JSON.parse(await signFile(secretKey, [DATA], { comment })),
      name: 'added',
    };
    expect(await verifyData(JSON.stringify(members), { name: NAME })).not.toHaveProperty('name');
    await expectError(verifyData(JSON.stringify({ ...members, v: 3 })), 'INVALID_SIGNATURE');
  },
);

test.each([
  '',
  'dist/a.zip',
  'a\0',
  'a\ud800',
  `${'\u00e9'.repeat(512)}a`,
  '\u0301\u0323'.repeat(3e5),
  7,
  null,
])('an invalid name is rejected as an option and in a file: %#', async (name) => {
  await expectError(signFile(secretKey, [DATA], { name }), 'INVALID_ARGUMENT');
  await expectError(verifyData(signedFile, { name }), 'INVALID_ARGUMENT');
  await expectError(verifyData(editMembers({ name })), 'INVALID_ARGUMENT');
});

test('name: undefined, which would skip the check, is rejected', async () => {
  await expectError(signFile(secretKey, [DATA], { name: undefined }), 'INVALID_ARGUMENT');
  await expectError(verifyData(signedFile, { name: undefined }), 'INVALID_ARGUMENT');
});

test('every valid name round-trips in NFC', async () => {
  const names = fc.string({ unit: 'binary', minLength: 1 }).filter((name) => !/[/\0]/.test(name));
  const property = fc.asyncProperty(names, async (name) => {
    const verified = await verifyData(await signFile(secretKey, [DATA], { name }), { name });
    expect(verified.name).toBe(name.normalize('NFC'));
  });
  await fc.assert(property, { numRuns: 30, examples: [['e\u0301'.repeat(512)], ['a\\b']] });
});
