// Tests the parsers of key files and signature files in src/files/, for the command line and the
// demo.
import * as fc from 'fast-check';
import { importPublicKey, importSecretKey } from 'headsign';
import { expect, test, vi } from 'vitest';
import {
  FileFormatError,
  formatKeyFile,
  formatSignatureFile,
  identifyFile,
  identifyKeyFile,
  MAX_FILE_BYTES,
  parseSignatureFile,
  parseSigningKey,
  parseVerifyingKeys,
} from '../../src/files/index.ts';
import { createKeyPair, encodePart } from '../jose/support.ts';
import { allSets, expectError, ID } from '../support/library.ts';

const toJson = JSON.stringify;
const SECRET = 'c2VjcmV0c2VjcmV0';
const KID = 'k'.repeat(43);
const PUBLIC = { kty: 'AKP', alg: ID, pub: 'cHVi' };
const KEY = { ...PUBLIC, priv: SECRET };
const SET = { keys: [PUBLIC, { kty: 'RSA' }] };
const SIG = { v: 1, alg: ID, hash: 'SHAKE256', sig: '-_8' };
const PARSED = { algorithm: ID, hash: 'SHAKE256', signature: Uint8Array.of(0xfb, 0xff) };
const COMMENTED = {
  v: 2,
  alg: `${ID}+ed25519`,
  hash: 'SHA-512',
  kid: KID,
  comment: 'é',
  sig: '-_8',
};

function buildProtectedKey(labels) {
  const header = { alg: 'PBES2-HS512+A256KW', enc: 'A256GCM', p2s: SECRET, p2c: 1, ...labels };
  return [header, ...[40, 12, 90, 16].map((n) => new Uint8Array(n))].map(encodePart).join('.');
}
const PROTECTED = buildProtectedKey({ key_alg: ID, key_id: KID });

test('the formats are written as one line', () => {
  expect(formatKeyFile(KEY)).toBe(`${toJson(KEY)}\n`);
  expect(formatSignatureFile(PARSED)).toBe(`${toJson(SIG)}\n`);
  const commented = {
    ...PARSED,
    algorithm: COMMENTED.alg,
    hash: 'SHA-512',
    kid: KID,
    comment: 'é',
  };
  expect(formatSignatureFile(commented)).toBe(`${toJson(COMMENTED).replace('é', '\\u00e9')}\n`);
});

test.each([
  ['pasted text', (text) => text],
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-16LE', (text) => Buffer.from(text, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(text, 'utf16le').swap16()],
])('%s reads the same with a BOM, CRLF, indentation and other members', (_, save) => {
  const toIndentedJson = (value) =>
    toJson({ note: 'é', ...value }, null, '\t').replaceAll('\n', '\r\n');
  for (const prefix of ['', '\ufeff', '\r\n']) {
    const saveText = (text) => save(`${prefix}${text}\r\n`);
    for (const layout of [toJson, toIndentedJson]) {
      expect(parseSigningKey(saveText(layout(KEY)))).toEqual({ kind: 'secret', jwk: KEY });
      expect(parseVerifyingKeys(saveText(layout(PUBLIC)))).toEqual({ kind: 'public', jwk: PUBLIC });
      expect(parseVerifyingKeys(saveText(layout(SET)))).toEqual({ kind: 'set', jwks: SET });
      expect(parseSignatureFile(saveText(layout(SIG)))).toEqual(PARSED);
      expect(parseSignatureFile(saveText(layout(COMMENTED)))).toMatchObject({
        kid: KID,
        comment: 'é',
      });
    }
    const labelled = {
      kind: 'protected',
      text: PROTECTED,
      protection: 'passphrase',
      algorithm: ID,
      kid: KID,
    };
    expect(parseSigningKey(saveText(PROTECTED))).toEqual(labelled);
  }
});

test('the summary of an unverified file is safe to display', () => {
  expect(identifyFile(toJson(COMMENTED))).toEqual({
    kind: 'signature',
    algorithm: COMMENTED.alg,
    hash: 'SHA-512',
    kid: KID,
    hasName: false,
    hasComment: true,
    signatureBytes: 2,
  });
  const escape = '\x1b[2J';
  const signature = identifyFile(toJson({ ...SIG, kid: escape, comment: escape }));
  expect(signature).toMatchObject({ kid: undefined, hasComment: false });
  for (const text of [
    buildProtectedKey({ key_alg: escape, key_id: `${KID}\n` }),
    buildProtectedKey(),
  ]) {
    expect(identifyFile(text)).toEqual({ kind: 'protected', text, protection: 'passphrase' });
  }
});

test('"priv": null is absent, and use and key_ops reach the import functions', async () => {
  const { publicKey, secretKey } = await createKeyPair('alice');
  const parseJwk = (key, members) => identifyKeyFile(toJson({ ...key.toJwk(), ...members })).jwk;
  expect(parseJwk(publicKey, { priv: null, use: null })).toStrictEqual(publicKey.toJwk());
  await importSecretKey(parseJwk(secretKey, { use: 'sig', key_ops: ['sign'] }));
  for (const usage of [{ use: 'enc' }, { key_ops: ['encrypt'] }]) {
    await expectError(importPublicKey(parseJwk(publicKey, usage)), 'INVALID_KEY');
    await expectError(importSecretKey(parseJwk(secretKey, usage)), 'INVALID_KEY');
  }
});

test.each([
  [/32 levels/, `{"a":${'['.repeat(1e6)}${']'.repeat(1e6)}}`],
  [/200000 values/, `{"keys":[${'0,'.repeat(2e6)}0]}`],
  [/200000 values/, `{"keys":[${'{},'.repeat(1e6)}{}]}`],
])('JSON with more than %s is rejected before parsing: %#', (message, text) => {
  const parse = vi.spyOn(JSON, 'parse');
  expect(getErrorMessage(identifyFile, text)).toMatch(message);
  expect(getErrorMessage(parseSignatureFile, text)).toMatch(message);
  expect(parse).not.toHaveBeenCalled();
});

test('a key set may have 10,000 keys and no more', () => {
  const jwk = { ...PUBLIC, kid: KID, use: 'sig', key_ops: ['verify'] };
  const formatKeySet = (keyCount) => toJson({ keys: Array(keyCount).fill(jwk) });
  expect(parseVerifyingKeys(formatKeySet(10_000)).jwks.keys).toHaveLength(10_000);
  expect(getErrorMessage(identifyFile, formatKeySet(10_001))).toMatch(/10001 entries/);
});

test('the largest signature fits the size limit, even as UTF-16', () => {
  const signature = new Uint8Array(Math.max(...allSets.map((set) => set.maxSignatureBytes)) + 64);
  const text = formatSignatureFile({ ...PARSED, signature, comment: '\0'.repeat(4096) });
  expect(parseSignatureFile(Buffer.from(text, 'utf16le')).signature).toHaveLength(signature.length);
});

function getErrorMessage(parse, content) {
  try {
    parse(content);
  } catch (error) {
    expect(error).toBeInstanceOf(FileFormatError);
    expect(error.message).not.toContain(SECRET.slice(0, 6));
    return error.message;
  }
}

test.each([
  [/^inside quotes; remove the quotes$/, (text) => `"${text}"`],
  [/^inside quotes; remove the quotes$/, (text) => `'${text}'\n`],
  [/^inside quotes; remove the quotes$/, (text) => `\`${text}\``],
  [/^inside quotes; remove the quotes$/, (text) => `“${text}”`],
  [/^(inside quotes|a JSON string); remove the/, (text) => toJson(`${text}\n`)],
  [/^inside a code fence/, (text) => `\`\`\`json\n${text}\n\`\`\`\n`],
  [/^inside a code fence/, (text) => `~~~\n${text}\n~~~`],
  [/^unexpected text before/, (text) => `RELEASE_KEY=${text}`],
  [/^unexpected text before/, (text) => `Here it is:\n\n${text}`],
  [/unexpected text after|followed by unexpected text/, (text) => `${text}\n\`\`\``],
  [/unexpected text after|followed by unexpected text/, (text) => `${text}"`],
  [/multiple objects|a second JWE/, (text) => `${text}\n${text}\n`],
  [/truncated/, (text) => text.slice(0, -4)],
  [/line.wrapp/, (text) => text.replace(/.{7}/g, '$&\n')],
])('surrounding text is diagnosed in every kind of file: %s %#', (message, corrupt) => {
  for (const text of [toJson(KEY), toJson(PUBLIC), toJson(SET), PROTECTED]) {
    expect(getErrorMessage(identifyKeyFile, corrupt(text))).toMatch(message);
  }
  expect(getErrorMessage(parseSignatureFile, corrupt(toJson(SIG)))).toMatch(message);
});

test.each([
  [/^empty/, identifyKeyFile, ' \n'],
  [/too large/, identifyKeyFile, new Uint8Array(MAX_FILE_BYTES + 1)],
  [/PEM text is truncated/, identifyKeyFile, '-----BEGIN PUBLIC KEY-----'],
  [/expected a JSON object/, identifyKeyFile, 'null'],
  [/expected a JSON object/, identifyKeyFile, SECRET],
  [/JSON array/, identifyKeyFile, toJson([KEY])],
  [/backslashes/, identifyKeyFile, toJson(toJson(KEY, null, 1))],
  [/backslashes/, identifyKeyFile, toJson(KEY).replaceAll('"', '\\"')],
  [/a shell/, identifyKeyFile, toJson(KEY).replaceAll('"', '')],
  [/ASCII double quotes/, identifyKeyFile, toJson(KEY).replaceAll('"', "'")],
  [/ASCII double quotes/, identifyKeyFile, toJson(KEY).replace(/"(.*?)"/g, '“$1”')],
  [/truncated/, identifyKeyFile, toJson(SET).slice(0, -2)],
  [/truncated/, identifyKeyFile, PROTECTED.split('.', 3).join('.')],
  [/truncated/, parseSignatureFile, toJson({ ...COMMENTED, comment: '"}{a} b,]' }).slice(0, -3)],
  [/trailing comma/, identifyKeyFile, toJson(SET).replace(']', ',\n]')],
  [/^a signature file/, identifyKeyFile, toJson(SIG)],
  [/^a token/, identifyKeyFile, `${encodePart({ alg: ID })}.e30.${'A'.repeat(900)}`],
  [/"kty"/, identifyKeyFile, toJson({ ...KEY, kty: 'RSA' })],
  [/"priv"/, identifyKeyFile, toJson({ ...KEY, priv: 7 })],
  [/"keys"/, identifyKeyFile, toJson({ keys: KEY })],
  [/"p2c"/, identifyKeyFile, buildProtectedKey({ p2c: 1e9 })],
  [/^a secret key/, parseVerifyingKeys, toJson(KEY)],
  [/^a secret key/, parseVerifyingKeys, PROTECTED],
  [/^a public key/, parseSigningKey, toJson(PUBLIC)],
  [/^a JWK Set/, parseSigningKey, toJson(SET)],
  [/^a key file/, parseSignatureFile, toJson(KEY)],
  [/^a key file/, parseSignatureFile, toJson(SET)],
  [/protected key/, parseSignatureFile, PROTECTED],
  [/version 4/, parseSignatureFile, toJson({ ...SIG, v: 4 })],
  [/"name"/, parseSignatureFile, toJson({ ...SIG, v: 3 })],
  [/"comment"/, parseSignatureFile, toJson({ ...SIG, v: 2 })],
  [/"v"/, parseSignatureFile, toJson({ ...SIG, v: '1' })],
  [/"alg"/, parseSignatureFile, toJson({ ...SIG, alg: '\x1b[2J' })],
  [/"hash"/, parseSignatureFile, toJson({ ...SIG, hash: 'SHA-256' })],
  ...['-_8=', '+/8', '-_9', 'A', 7].map((sig) => [
    /"sig"/,
    parseSignatureFile,
    toJson({ ...SIG, sig }),
  ]),
])('the error names the cause: %s %#', (message, parse, content) => {
  expect(getErrorMessage(parse, content)).toMatch(message);
});

// A regular expression with quadratic run time would exceed the timeout on these inputs.
test.each([
  ['{', ' '],
  ['{', '}'],
  ['{,', ' '],
  ['{"', 'a'],
  ['{}', ' '],
  ['{', 'a'],
  ['"{', '\\n'],
  ['"{', ' '],
  ['x"kty"', ' '],
  ['x', ' eyJ'],
  ['eyJ', 'a'],
  ['eyJ..', 'a'],
  ['{"a":', '['],
])('%s and then 4 MiB of %j is rejected', (start, unit) => {
  const content = `${start.padEnd(MAX_FILE_BYTES - 1, unit)}!`;
  expect(getErrorMessage(identifyFile, content)).toBeTypeOf('string');
});

test('a corrupted file is parsed or throws FileFormatError', async () => {
  const kinds = new Set();
  const file = fc.constantFrom(toJson(KEY), toJson(SET), toJson(SIG), toJson(COMMENTED), PROTECTED);
  const property = fc.property(file, fc.nat(), fc.nat(255), (text, position, byte) => {
    const bytes = Buffer.from(text);
    bytes[position % bytes.length] = byte;
    kinds.add(getErrorMessage(identifyFile, bytes) ? 'error' : identifyFile(bytes).kind);
  });
  await fc.assert(property, { numRuns: 3000 });
  expect([...kinds]).toEqual(expect.arrayContaining(['error', 'set', 'signature', 'protected']));
});
