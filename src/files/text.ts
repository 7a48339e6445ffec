// Decodes a small JSON file, in any of the encodings in which editors and shells save it.
import {
  diagnoseDelimiters,
  findExceededJsonLimit,
  type JsonObject,
  parseJsonObject,
  requireTextCodecs,
} from '../jose/encoding.ts';
import { describeValue } from '../keys/arguments.ts';

/** A file's bytes, or pasted text. */
export type FileContent = Uint8Array | string;

/** The file size limit: more than twice the size of the largest signature file in UTF-16. */
export const MAX_FILE_BYTES = 4 << 20;

/**
 * A key file or signature file is malformed. Callers prefix the message with the file name and a
 * colon. The message never quotes the file's content.
 */
export class FileFormatError extends Error {
  override readonly name = 'FileFormatError';
}

/** Creates the error for the JSON member `name`, whose `value` does not match `expected`. */
export const createMemberError = (name: string, expected: string, value: unknown, prefix = '') =>
  new FileFormatError(
    `${prefix}its "${name}" must be ${expected}; received ${describeValue(value)}`,
  );

/** The text starts with an ASCII character, so a zero byte identifies UTF-16 without a BOM. */
function detectEncoding([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/**
 * Throws `FileFormatError` if `byteCount` exceeds `MAX_FILE_BYTES`. The error message names
 * `fileType`, such as "key file".
 */
export function checkFileSize(byteCount: number, fileType: string): void {
  if (byteCount <= MAX_FILE_BYTES) return;
  throw new FileFormatError(`too large for a ${fileType}; the limit is 4 MiB`);
}

/** Decodes `content`, and returns its text without surrounding white space or byte order marks. */
export function decodeFileText(content: FileContent, fileType: string): string {
  checkFileSize(content.length, fileType);
  if (typeof content === 'string') return content.trim();
  requireTextCodecs();
  return new TextDecoder(detectEncoding(content)).decode(content).trim();
}

/** A compact JWS or JWE starts with `{"` and a letter, in base64url. */
export const isCompactJose = (text: string) => text.startsWith('eyJ');

/** Describes `text`, which does not start with a brace. */
function diagnoseNonObject(text: string, fileType: string): string {
  if (text === '') return `empty; expected a ${fileType}`;
  if (text.startsWith('-----BEGIN')) {
    return `PEM or PGP text; expected a headsign ${fileType}, which is JSON`;
  }
  if (isCompactJose(text)) return `a token or a protected key; expected a ${fileType}`;
  if (text.startsWith('"{') && text.includes('\\"')) {
    return 'a JSON string; remove the enclosing quotes and the backslashes';
  }
  const delimiters = diagnoseDelimiters(text);
  if (delimiters) return delimiters;
  if (text.startsWith('[')) return 'a JSON array; expected one object or a JWK Set, {"keys":[...]}';
  if (/"(kty|sig)"\s*:|\beyJ[\w-]{40}/.test(text)) {
    return 'unexpected text before the key or signature; remove that text';
  }
  return `not a ${fileType}; expected a JSON object`;
}

/** Returns the likely reason why `text`, which starts with a brace, is not valid JSON. */
function diagnoseJsonError(text: string): string {
  if (/^\{\s*\\"/.test(text)) return 'remove the backslashes before the quotes';
  if (/^\{\s*['‘“„]/.test(text)) return 'expected ASCII double quotes';
  if (/^\{\s*\w+\s*:/.test(text))
    return 'member names are unquoted; a shell may have removed the quotes';
  // Strings are removed, because a comment may contain any punctuation.
  const syntax = text.replace(/\\./g, '').replace(/"[^"]*"?/g, '"');
  if (/\}\s*\{/.test(syntax))
    return 'multiple objects; expected one object or a JWK Set, {"keys":[...]}';
  if (/\}\s*[^\s,\]}]/.test(syntax))
    return 'unexpected text after the JSON object; remove that text';
  if (/,\s*[\]}]/.test(syntax)) return 'remove the trailing comma before the closing bracket';
  const isClosed = syntax.endsWith('}') && syntax.lastIndexOf('[') <= syntax.lastIndexOf(']');
  return isClosed ? 'the text may have been modified or line-wrapped' : 'the text may be truncated';
}

/**
 * Parses `text`, a result of {@link decodeFileText}. Malformed text is diagnosed, never repaired.
 */
export function parseFileObject(text: string, fileType: string): JsonObject {
  if (!text.startsWith('{')) throw new FileFormatError(diagnoseNonObject(text, fileType));
  const exceededLimit = findExceededJsonLimit(text);
  if (exceededLimit) throw new FileFormatError(`not a ${fileType}; it has ${exceededLimit}`);
  const object = parseJsonObject(text);
  if (object) return object;
  throw new FileFormatError(`not valid JSON; ${diagnoseJsonError(text)}`);
}
