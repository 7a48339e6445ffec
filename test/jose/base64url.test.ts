// The decoder of token parts must accept only the encoding that Node's Buffer writes.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeBase64url } from '../../src/keys/base64url.ts';
import { decodePart, encodePart } from './support.ts';

test('decodeBase64url inverts the encoder of Buffer', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 200, size: 'max' }), (bytes) => {
    expect(decodeBase64url(encodePart(bytes))).toEqual(bytes);
  });
  return fc.assert(property, { numRuns: 500 });
});

test.each([1, 100, 4096, 20_000])('a result of %i bytes has its own buffer', (length) => {
  const bytes = new Uint8Array(length).fill(7);
  expect(new Uint8Array(decodeBase64url(encodePart(bytes)).buffer)).toEqual(bytes);
});

test('a character is accepted only at an index where Buffer would write it', () => {
  const characters = [...Array(300).keys(), 0x2041, 0xd800].map((c) => String.fromCharCode(c));
  const mismatches = [];
  for (let length = 1; length <= 9; length++) {
    for (let index = 0; index < length; index++) {
      for (const character of characters) {
        const text = `${'w'.repeat(index)}${character}`.padEnd(length, 'w');
        const bytes = decodeBase64url(text);
        const expected = encodePart(decodePart(text)) === text ? text : undefined;
        if ((bytes && encodePart(bytes)) !== expected) mismatches.push(text);
      }
    }
  }
  expect(mismatches).toEqual([]);
});
