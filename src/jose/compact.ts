// Implements the length limits and header decoding that are common to compact JWS and compact JWE.
import { decodeBase64url, encodeBase64url } from '../keys/base64url.ts';
import {
  decodeUtf8,
  encodeUtf8,
  findExceededJsonLimit,
  type JsonObject,
  parseJsonObject,
} from './encoding.ts';

/** The maximum lengths of a token or protected key and of its encoded header, in characters. */
export const MAX_COMPACT_LENGTH = 1 << 20;
export const MAX_HEADER_LENGTH = 1 << 16;

export const encodeText = (text: string) => encodeBase64url(encodeUtf8(text));

/** `createError` receives a noun phrase that describes the header and does not quote it. */
export function decodeHeader(encoded: string, createError: (header: string) => Error): JsonObject {
  if (encoded.length > MAX_HEADER_LENGTH) {
    throw createError('a header over the limit of 64 KiB');
  }
  const bytes = decodeBase64url(encoded);
  const json = (bytes && decodeUtf8(bytes)) ?? '';
  const exceededLimit = findExceededJsonLimit(json);
  if (exceededLimit) throw createError(`a header with ${exceededLimit}`);
  const header = parseJsonObject(json);
  if (header) return header;
  throw createError('a header that is not a JSON object in UTF-8 and canonical unpadded base64url');
}
