// Encodes and decodes unpadded base64url for public data. The platform's codec is not
// constant-time.

/**
 * Copies `bytes` first: in a Firefox content script, a page-realm array cannot access the options
 * object.
 */
export const encodeBase64url = (bytes: Uint8Array) =>
  new Uint8Array(bytes).toBase64({ alphabet: 'base64url', omitPadding: true });

/** Returns `undefined` unless `text` is canonical unpadded base64url. */
export function decodeBase64url(text: unknown): Uint8Array<ArrayBuffer> | undefined {
  if (typeof text !== 'string') return undefined;
  try {
    const bytes = Uint8Array.fromBase64(text, { alphabet: 'base64url' });
    // The decoder accepts white space and padding, which reduce the byte count, and non-zero
    // trailing bits, which change the encoding of the last, incomplete group.
    const tail = bytes.subarray((text.length >> 2) * 3);
    const isCanonical =
      bytes.length === (text.length * 3) >> 2 &&
      encodeBase64url(tail) === text.slice(text.length & ~3);
    return isCanonical ? bytes : undefined;
  } catch {
    return undefined;
  }
}
