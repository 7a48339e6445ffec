import * as hazmat from 'headsign/hazmat';
import { beforeAll, describe, expect, test } from 'vitest';
import { generateRsp } from '../../src/kat/generate.ts';
import { checkRsp, formatCheckResult } from '../../src/kat/check.ts';
import { MAX_RSP_BYTES, parseRsp, RspError } from '../../src/kat/rsp.ts';
import { generateRspText } from '../../scripts/kat/targets.ts';
import { allSets, familySets, createSampleBytes } from '../support/library.ts';

const ID = 'mirith-hypercube-Ia-fast';
let text;

beforeAll(async () => {
  text = await generateRspText('ref', ID, 3);
});

async function checkContent(content) {
  const file = parseRsp(Buffer.from(content));
  return formatCheckResult(await checkRsp(file, allSets, { hazmat, build: 'simd' }), file);
}

/** Returns `content` with `change` applied to the value of `field` in record number `record`. */
const editField = (content, record, field, change) =>
  content
    .split('\n\n')
    .map((part, i) =>
      i === record + 1 ? part.replace(RegExp(`(?<=^${field} = ).*`, 'm'), change) : part,
    )
    .join('\n\n');

const flipDigit = (index) => (hex) =>
  hex.slice(0, index) + (hex[index] === '0' ? '1' : '0') + hex.slice(index + 1);

test.each([
  ['unmodified', () => text],
  ['with CRLF', () => text.replaceAll('\n', '\r\n')],
  ['in lower case', () => text.toLowerCase()],
  ['with a BOM', () => `\uFEFF${text}`],
  ['as UTF-16', () => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['as big-endian UTF-16', () => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['with extra blank lines and spaces', () => `\n\n${text.replaceAll('\n', ' \n\n')}`],
  ['without blank lines or a header', () => text.replaceAll('\n\n', '\n').slice(9).trim()],
])('reads a file %s', async (_, variant) => {
  expect(await checkContent(variant())).toBe(`${ID}: all 3 records match`);
});

test.each(['mirith-Ia-fast', 'mirith-IIIb-fast', 'mirith-hypercube-IIIa-short'])(
  'distinguishes %s from parameter sets of the same sizes',
  async (id) => {
    expect(await checkContent(await generateRspText('ref', id, 1))).toBe(`${id}: 1 record matches`);
  },
);

describe.each([0, 1, 2])('in record %i', (record) => {
  test.each([
    ['count', () => '7', ''],
    ['seed', flipDigit(10), ', from byte 5'],
    ['mlen', (length) => Number(length) + 1, ''],
    ['mlen', (length) => Number(length) - 1, ''],
    ['msg', flipDigit(10), ', from byte 5'],
    ['msg', (hex) => hex.slice(0, 10), ', from byte 5'],
    ['pk', flipDigit(10), ', from byte 5'],
    ['sk', flipDigit(10), ', from byte 5'],
    ['smlen', (length) => Number(length) + 1, ''],
    ['smlen', (length) => Number(length) - 1, ''],
    ['sm', flipDigit(0), ', from byte 0'],
    ['sm', flipDigit(2001), ', from byte 1000'],
  ])('reports a changed %s', async (field, change, position) => {
    expect(await checkContent(editField(text, record, field, change))).toBe(
      `${ID}: record ${record} differs in ${field}${position}`,
    );
  });

  test('reports a change to the message inside sm', async () => {
    const changed = editField(text, record, 'sm', (hex) => flipDigit(hex.length - 1)(hex));
    expect(await checkContent(changed)).toContain(`${ID}: record ${record} differs in sm, from`);
  });
});

test('a repeated or missing record differs in count, and an excerpt matches', async () => {
  const [header, ...records] = text.split(/(?=count = )/);
  const checkRecords = (...counts) =>
    checkContent(header + counts.map((count) => records[count]).join(''));
  expect(await checkRecords(0, 1, 1)).toBe(`${ID}: record 2 differs in count`);
  expect(await checkRecords(0, 2)).toBe(`${ID}: record 1 differs in count`);
  expect(await checkRecords(1, 2)).toBe(`${ID}: all 2 records match`);
});

describe.each(familySets)('$id', (algorithm) => {
  test('distinguishes a changed msg from a changed smlen', async () => {
    const { id } = algorithm;
    const file = await generateRsp({ hazmat, algorithm, build: 'simd' }, 1);
    expect(await checkContent(editField(file, 0, 'msg', flipDigit(2)))).toBe(
      `${id}: record 0 differs in msg, from byte 1`,
    );
    expect(await checkContent(editField(file, 0, 'smlen', () => '1'))).toBe(
      `${id}: record 0 differs in smlen`,
    );
  });
});

test('rejects an unknown header, and labels a guessed algorithm', async () => {
  const original = await generateRspText('ref', 'rainier4-128-n256', 1);
  const reverseDigits = (hex) => [...hex].reverse().join('');
  const corrupted = editField(editField(original, 0, 'sm', reverseDigits), 0, 'pk', reverseDigits);
  const checkWithHeader = (header, content) => checkContent(content.replace(/.*/, header));
  await expect(checkWithHeader('# aimer128f', corrupted)).rejects.toThrow(
    /unsupported scheme: its header/,
  );
  await expect(checkWithHeader('# AIMer 128f', corrupted)).rejects.toThrow(
    /unsupported scheme: its header/,
  );
  await expect(checkWithHeader('# aimer128f', original)).rejects.toThrow(
    /unsupported scheme: its header/,
  );
  expect(await checkWithHeader('# made on Monday', original)).toBe(
    'rainier4-128-n256: 1 record matches',
  );
  expect(await checkWithHeader('', corrupted)).toMatch(
    /^\S+ \(inferred from the sizes\): record 0 differs/,
  );
  expect(await checkContent(corrupted)).toMatch(/^rainier4-128-n256: record 0 differs in pk/);
  expect(await checkContent(editField(text, 0, 'sm', reverseDigits))).toContain('(inferred');
});

test('reports truncation at every offset in a record', () => {
  const start = text.indexOf('count = 1');
  const end = text.indexOf('count = 2') - 2;
  for (let length = start + 1; length < end; length += length < start + 900 ? 1 : 997) {
    expect(() => parseRsp(Buffer.from(text.slice(0, length))), `at ${length}`).toThrow(/truncated/);
  }
});

test.each([
  ['an empty file', () => '', /empty/],
  ['JSON', () => '{"kty":"AKP"}', /not a \.rsp file/],
  ['binary data', () => createSampleBytes(5000), /not a \.rsp file/],
  ["a KEM's records", () => text.replace('mlen', 'pk'), /not for a signature scheme/],
  ['a request file', () => text.replace(/pk = \w+/, 'pk ='), /\.req file/],
  ['other key sizes', () => text.replaceAll('pk = ', 'pk = 00'), /unsupported scheme/],
  [
    'a truncated sm and a line ending',
    () => `${text.slice(0, -100)}\n`,
    /record 2, sm is truncated/,
  ],
  ['an odd number of digits', () => text.replace('sk = ', 'sk = 0'), /expected an even number/],
  ['a space in the hex', () => text.replace('sk = ', 'sk = 00 '), /hexadecimal at character 3/],
  ['a 0x prefix', () => text.replace('sk = ', 'sk = 0x'), /not hexadecimal/],
  ['mixed line endings before an error', () => '#\r\n\r\n\r\r\n\nx', /on line 6$/],
  ['a letter in the hex', () => text.replace('sk = ', 'sk = G'), /not hexadecimal/],
  ['a file over the size limit', () => Buffer.alloc(MAX_RSP_BYTES + 1), /larger than 64 MiB/],
])('rejects %s and reports the cause', async (_, content, message) => {
  const error = await checkContent(content()).catch((reason) => reason);
  expect(error).toBeInstanceOf(RspError);
  expect(error.message).toMatch(message);
});
