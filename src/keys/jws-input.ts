// Detects a JWS signing input (RFC 7515, section 5.1). Tokens are signed with no context, so without
// this check, an attacker who chooses a message for `sign`, such as a challenge, obtains a token.
import { decodeLatin1, viewRange } from '../engine/bytes.ts';
import { decodeSextet } from './secret-base64.ts';

/** The maximum header length to scan. No release of `verifyJws` accepts a longer token. */
const MAX_HEADER_LENGTH = 1 << 20;
const DOT = 0x2e;

/** The index of the first byte from `start` that is not a base64url character, or `end`. */
function skipBase64url(bytes: Uint8Array, start: number, end: number): number {
  while (start < end && decodeSextet(bytes[start]!) >= 0) start++;
  return start;
}

/** Whether `message` is `header.payload` in base64url, with `algorithm` as the header's `alg`. */
export function isJwsSigningInput(message: Uint8Array, algorithm: string): boolean {
  const { length } = message;
  const headerLength = skipBase64url(message, 0, Math.min(length, MAX_HEADER_LENGTH));
  if (message[headerLength] !== DOT) return false;
  try {
    // Decoding is as lenient as any verifier's: it allows non-zero trailing bits, a byte order mark
    // and malformed UTF-8.
    const encoded = decodeLatin1(viewRange(message, 0, headerLength));
    const json = decodeLatin1(Uint8Array.fromBase64(encoded, { alphabet: 'base64url' }));
    const { alg } = JSON.parse(json.replace(/^\xef\xbb\xbf/, '')) as { alg?: unknown };
    return alg === algorithm && skipBase64url(message, headerLength + 1, length) === length;
  } catch {
    return false;
  }
}
