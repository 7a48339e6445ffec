// Implements the subset of DER (X.690) that SPKI and PKCS#8 use: one-byte tags and lengths below
// 65,536.
import { concatBytes } from '../engine/bytes.ts';
import { HeadsignError } from '../errors.ts';

const TAGS = {
  INTEGER: 0x02,
  'BIT STRING': 0x03,
  'OCTET STRING': 0x04,
  'OBJECT IDENTIFIER': 0x06,
  SEQUENCE: 0x30,
};
type DerType = keyof typeof TAGS;

/** The OID length limit. Error messages include the OID, and a longer OID could contain a key. */
const MAX_OID_BYTES = 20;

export const createDerError = (reason: string) =>
  new HeadsignError('INVALID_KEY', `The PEM block has invalid DER: ${reason}`);

function encodeLength(length: number): number[] {
  if (length < 0x80) return [length];
  return length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
}

/** Encodes an element whose content is the concatenation of `parts`, and wipes `parts`. */
export function encodeElement(type: DerType, ...parts: Uint8Array[]): Uint8Array {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const element = concatBytes([TAGS[type]], encodeLength(length), ...parts);
  for (const part of parts) part.fill(0);
  return element;
}

/**
 * Reads the element at the start of `bytes`, and returns views of its content and of the bytes
 * after it. `name` identifies the element in error messages.
 */
export function readElement(
  bytes: Uint8Array,
  type: DerType,
  name: string,
): [content: Uint8Array, remainder: Uint8Array] {
  const [tag, lengthByte = 0] = bytes;
  if (tag !== TAGS[type]) throw createDerError(`${name} must have the type ${type}`);
  const offset = lengthByte < 0x80 ? 2 : lengthByte - 0x7e;
  const length =
    lengthByte < 0x80
      ? lengthByte
      : bytes.subarray(2, offset).reduce((value, byte) => value * 256 + byte, 0);
  const end = offset + length;
  if (end > bytes.length) throw createDerError(`${name} is truncated`);
  if (encodeLength(length).join() !== bytes.subarray(1, offset).join()) {
    throw createDerError(`the length of ${name} must be definite and minimal`);
  }
  return [bytes.subarray(offset, end), bytes.subarray(end)];
}

/** Like `readElement`, for an element that must end where `bytes` ends. */
export function readLastElement(bytes: Uint8Array, type: DerType, name: string): Uint8Array {
  const [content, remainder] = readElement(bytes, type, name);
  if (remainder.length === 0) return content;
  throw createDerError(`${name} is followed by ${remainder.length} unexpected bytes`);
}

/** Returns the content of an OBJECT IDENTIFIER, given its dotted decimal notation `oid`. */
export function encodeOid(oid: string): Uint8Array {
  const [first = 0, second = 0, ...arcs] = oid.split('.').map(Number);
  const bytes = [40 * first + second, ...arcs].flatMap((arc) => {
    const digits = [arc % 128];
    while ((arc = Math.floor(arc / 128)) > 0) digits.unshift(0x80 | (arc % 128));
    return digits;
  });
  return Uint8Array.from(bytes);
}

/** The inverse of `encodeOid`. */
export function decodeOid(content: Uint8Array): string {
  const arcs = [];
  let arc = 0;
  for (const byte of content.subarray(0, MAX_OID_BYTES)) {
    arc = arc * 128 + (byte & 0x7f);
    if (byte >= 0x80) continue;
    arcs.push(arc);
    arc = 0;
  }
  const combined = arcs.shift() ?? 0;
  const first = Math.min(Math.floor(combined / 40), 2);
  const oid = [first, combined - 40 * first, ...arcs].join('.');
  if (encodeOid(oid).join() === content.join()) return oid;
  throw createDerError(`the OID must be a minimal encoding of at most ${MAX_OID_BYTES} bytes`);
}
