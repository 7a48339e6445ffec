// The signed bytes are a frame header followed by the message or the digest. For a message with no
// context, the header is empty.
import type { HashName } from '../types.ts';
import { concatBytes, EMPTY_BYTES, encodeAscii } from './bytes.ts';

export const MAX_CONTEXT_BYTES = 255;
export const DIGEST_BYTES = 64;

const RESERVED_PREFIX = /* @__PURE__ */ encodeAscii('\xffheadsign frame');
const FRAME_VERSION = 1;
/** The DER encoding of 2.16.840.1.101.3.4.2 (NIST's hash algorithms), without the last arc. */
const OID_PREFIX = [0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02];
const OID_LAST_ARC = { 'SHA-512': 0x03, SHAKE256: 0x0c };

/** The DER-encoded OID of `hash`, or no bytes if `hash` is undefined. */
export function getHashOid(hash: HashName | undefined): number[] {
  return hash ? [...OID_PREFIX, OID_LAST_ARC[hash]] : [];
}

/**
 * Returns the frame header that encodes `context`: for a digest if `hash` is defined, and otherwise
 * for a message.
 */
export function buildFrameHeader(context: Uint8Array, hash?: HashName): Uint8Array {
  if (!hash && context.length === 0) return EMPTY_BYTES;
  const fields = [FRAME_VERSION, hash ? 1 : 0, context.length];
  return concatBytes(RESERVED_PREFIX, fields, context, getHashOid(hash));
}

/** Whether the `length` bytes at index `start` begin with the prefix of every frame version. */
export function hasReservedPrefix(bytes: Uint8Array, start: number, length: number): boolean {
  return (
    length >= RESERVED_PREFIX.length &&
    RESERVED_PREFIX.every((byte, i) => bytes[start + i] === byte)
  );
}
