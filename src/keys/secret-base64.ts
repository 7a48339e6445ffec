// Encodes and decodes unpadded base64 for secret bytes, with no secret-dependent branch or memory
// access.
import { decodeLatin1 } from '../engine/bytes.ts';

/** The character codes of the sextets 62 and 63, in which the alphabets of RFC 4648 differ. */
type Alphabet = readonly [number, number];
export const STANDARD_ALPHABET: Alphabet = [43, 47];
const URL_ALPHABET: Alphabet = [45, 95];

/** All ones if `low <= value <= high`, else zero. */
const maskInRange = (value: number, low: number, high: number) =>
  ((low - 1 - value) & (value - high - 1)) >> 31;

function encodeSextet(sextet: number, alphabet: Alphabet): number {
  return (
    (maskInRange(sextet, 0, 25) & (sextet + 65)) |
    (maskInRange(sextet, 26, 51) & (sextet + 71)) |
    (maskInRange(sextet, 52, 61) & (sextet - 4)) |
    (maskInRange(sextet, 62, 62) & alphabet[0]) |
    (maskInRange(sextet, 63, 63) & alphabet[1])
  );
}

/** Returns -1 for a character `code` outside `alphabet`. */
export function decodeSextet(code: number, alphabet = URL_ALPHABET): number {
  const sextetPlusOne =
    (maskInRange(code, 65, 90) & (code - 64)) |
    (maskInRange(code, 97, 122) & (code - 70)) |
    (maskInRange(code, 48, 57) & (code + 5)) |
    (maskInRange(code, alphabet[0], alphabet[0]) & 63) |
    (maskInRange(code, alphabet[1], alphabet[1]) & 64);
  return sextetPlusOne - 1;
}

const getEncodedLength = (byteLength: number) => Math.ceil((byteLength * 4) / 3);

export function encodeSecretBase64(bytes: Uint8Array, alphabet = URL_ALPHABET): string {
  const codes = new Uint8Array(getEncodedLength(bytes.length));
  let accumulator = 0;
  let bitCount = 0;
  let outputIndex = 0;
  for (const byte of bytes) {
    accumulator = ((accumulator << 8) | byte) & 0xffff;
    for (bitCount += 8; bitCount >= 6;) {
      codes[outputIndex++] = encodeSextet((accumulator >> (bitCount -= 6)) & 63, alphabet);
    }
  }
  if (bitCount > 0)
    codes[outputIndex] = encodeSextet((accumulator << (6 - bitCount)) & 63, alphabet);
  const text = decodeLatin1(codes);
  codes.fill(0);
  return text;
}

/** Returns `undefined` unless `text` is the canonical encoding of `length` bytes. */
export function decodeSecretBase64(
  text: unknown,
  length: number,
  alphabet = URL_ALPHABET,
): Uint8Array<ArrayBuffer> | undefined {
  if (typeof text !== 'string' || text.length !== getEncodedLength(length)) return undefined;
  const bytes = new Uint8Array(length);
  let accumulator = 0;
  let bitCount = 0;
  let errorBits = 0;
  for (let inputIndex = 0, outputIndex = 0; inputIndex < text.length; inputIndex++) {
    const sextet = decodeSextet(text.charCodeAt(inputIndex), alphabet);
    errorBits |= sextet >> 6;
    accumulator = ((accumulator << 6) | (sextet & 63)) & 0xffff;
    bitCount += 6;
    if (bitCount >= 8) bytes[outputIndex++] = accumulator >> (bitCount -= 8);
  }
  // Whether `text` is well formed is public, because the caller reports it.
  if ((errorBits | (accumulator & ((1 << bitCount) - 1))) === 0) return bytes;
  bytes.fill(0);
  return undefined;
}
