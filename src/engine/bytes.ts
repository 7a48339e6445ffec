import { HeadsignError } from '../errors.ts';

export const EMPTY_BYTES = /* @__PURE__ */ new Uint8Array(0);

/**
 * Creates the error for a failed allocation of `byteLength` bytes. Only a message can exceed 1 MiB.
 */
export function createAllocationError(byteLength: number, cause: unknown): HeadsignError {
  const hint = byteLength > 1 << 20 ? '; use signStream and verifyStream' : '';
  return new HeadsignError('OUT_OF_MEMORY', `Cannot allocate ${byteLength} bytes${hint}`, {
    cause,
  });
}

/** Copies `bytes` into a new buffer, which belongs to this realm and is never shared memory. */
export function copyBytes(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  try {
    return new Uint8Array(bytes);
  } catch (cause) {
    throw createAllocationError(bytes.length, cause);
  }
}

export function concatBytes(...parts: ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const result = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    result.set(part, offset);
    offset += part.length;
  }
  return result;
}

/**
 * Returns a view of at most `length` bytes of the caller's array `bytes`, from index `start`.
 * `subarray` and `slice` look up the constructor of the array's realm, which Firefox denies to a
 * content script.
 */
export function viewRange(bytes: Uint8Array, start: number, length: number): Uint8Array {
  const end = Math.min(start + length, bytes.length);
  return new Uint8Array(bytes.buffer, bytes.byteOffset + start, end - start);
}

/** Whether every byte of `bytes` is zero, with no data-dependent branch. */
export function isAllZero(bytes: Uint8Array): boolean {
  let bits = 0;
  for (let i = 0; i < bytes.length; i++) bits |= bytes[i]!;
  return bits === 0;
}

// ASCII and Latin-1 codecs that avoid `TextEncoder` and `TextDecoder`, which Jest's jsdom lacks.

export const encodeAscii = (text: string) =>
  Array.from(text, (character) => character.charCodeAt(0));

export function decodeLatin1(bytes: Uint8Array): string {
  let text = '';
  // JavaScript engines limit a call's argument count, so `bytes` is converted in chunks.
  for (let start = 0; start < bytes.length; start += 4096) {
    text += String.fromCharCode(...viewRange(bytes, start, 4096));
  }
  return text;
}

/** Encodes the safe integer `value` as `length` little-endian bytes. */
export function encodeLittleEndian(value: number, length: number): number[] {
  const bytes = [];
  for (; bytes.length < length; value = Math.floor(value / 256)) bytes.push(value % 256);
  return bytes;
}
