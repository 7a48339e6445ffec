import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatManifestLine, parseManifest } from '../../src/cli/manifest-format.ts';

const DIGEST = 'ab'.repeat(64);
const parseText = (text) => parseManifest(Buffer.from(text));

const character = fc.oneof(
  fc.constantFrom(...'\\\n\r nr*#-.()=\u2028\ufeff'),
  fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
);
const segment = fc
  .string({ unit: character, minLength: 1, maxLength: 6 })
  .filter((name) => !/[/\0]|^\.\.?$/.test(name));
const entry = fc.record({
  path: fc.array(segment, { minLength: 1, maxLength: 3 }).map((names) => names.join('/')),
  digest: fc.uint8Array({ minLength: 64, maxLength: 64 }).map((bytes) => bytes.toHex()),
});

test('parseManifest inverts formatManifestLine, with LF or CRLF', async () => {
  const entries = fc.uniqueArray(entry, { minLength: 1, selector: ({ path }) => path });
  await fc.assert(
    fc.property(entries, fc.constantFrom('\n', '\r\n'), (expected, lineEnding) => {
      const text = expected.map(formatManifestLine).join('').replaceAll('\n', lineEnding);
      expect(parseText(text)).toEqual(expected);
    }),
  );
});

test('any line is rejected with its number, or has a path inside the directory', async () => {
  const name = fc.string({ unit: fc.constantFrom('/', '.', '..', '\\', 'n', '\r', '\0', ' ') });
  const outcomes = new Set();
  await fc.assert(
    fc.property(fc.constantFrom('', '\\'), name, (prefix, name) => {
      let path;
      try {
        [{ path }] = parseText(`${prefix}${DIGEST}  ${name}\n`);
      } catch (error) {
        outcomes.add('rejected');
        return error.message.startsWith('line 1: ');
      }
      outcomes.add('accepted');
      return !/\0|(^|\/)\.{0,2}(\/|$)/.test(path);
    }),
    { numRuns: 2000 },
  );
  expect(outcomes.size).toBe(2);
});

test.each([
  ['a byte order mark', `\ufeff${DIGEST}  a/b\n`],
  ['uppercase hex', `${DIGEST.toUpperCase()}  a/b\n`],
  ['no final line feed', `${DIGEST}  a/b`],
  ['comments and empty lines', `# 1.2.3\n\n${DIGEST}  a/b\n\r\n`],
  ['redundant segments', `${DIGEST}  ./a//./b\n`],
  ['a repeated line', `${DIGEST}  a/b\n${DIGEST} *./a/b\n`],
])('a manifest with %s is read', (_, text) => {
  expect(parseText(text)).toEqual([{ path: 'a/b', digest: DIGEST }]);
});

test.each([
  [/has 0 entries/, '\n'],
  [/line 1: expected a SHA-512 digest/, `${DIGEST.slice(64)}  a\n`],
  [/line 1: the path is absolute/, `${DIGEST}  /a\n`],
  [/line 2: the path has a "\.\." segment/, `\n${DIGEST}  a/../b\n`],
  [/the path is a directory/, `${DIGEST}  a/\n`],
  [/invalid escape sequence/, `\\${DIGEST}  a\\t\n`],
  [/invalid escape sequence/, `\\${DIGEST}  a\\\n`],
  [/--zero is not supported/, `${DIGEST}  a\0`],
  [/line 2: .*listed twice/, `${DIGEST}  a\n${'cd'.repeat(64)}  ./a\n`],
  [/not valid UTF-8/, Buffer.from(`${DIGEST}  caf\xe9\n`, 'latin1')],
  [/not valid UTF-8/, Buffer.from(`\ufeff${DIGEST}  a\n`, 'utf16le')],
  [/4097 bytes; the limit is 4096/, `${DIGEST}  a${'é'.repeat(2048)}\n`],
  [/longer than 12288 characters/, 'a'.repeat(12_289)],
])('a malformed manifest is rejected with %s', (message, text) => {
  expect(() => parseText(text)).toThrow(message);
});

test('a manifest has at most 250,000 files and 64 MiB', () => {
  const text = Array.from({ length: 250_000 }, (_, i) => `${DIGEST}  ${i}\n`).join('');
  expect(parseText(text).length).toBe(250_000);
  expect(() => parseText(`${text}${DIGEST}  a\n`)).toThrow(/more than 250000 files/);
  expect(() => parseManifest(new Uint8Array(2 ** 26 + 1))).toThrow(/larger than 64 MiB/);
});
