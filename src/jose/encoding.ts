// Encodes and decodes UTF-8 and JSON, for tokens, protected keys, key files and signature files.
import { HeadsignError } from '../errors.ts';
import { getTypeTag } from '../keys/arguments.ts';

export type JsonObject = Record<string, unknown>;

/**
 * Limits on unauthenticated JSON: `JSON.parse` allocates about 100 bytes for each array or object.
 */
const MAX_JSON_DEPTH = 32;
const MAX_JSON_VALUES = 200_000;

/** Throws if `TextEncoder` or `TextDecoder` is missing, as in Jest's jsdom environment. */
export function requireTextCodecs(): void {
  if (typeof TextEncoder === 'function' && typeof TextDecoder === 'function') return;
  const message = 'TextEncoder or TextDecoder is missing; under Jest, use the node environment';
  throw new HeadsignError('UNSUPPORTED', message);
}

/** The codecs are cached, because their construction is slower than converting a token's header. */
let encoder: InstanceType<typeof TextEncoder> | undefined;
let decoder: InstanceType<typeof TextDecoder> | undefined;

export function encodeUtf8(text: string): Uint8Array<ArrayBuffer> {
  requireTextCodecs();
  return (encoder ??= new TextEncoder()).encode(text);
}

/**
 * Returns `undefined` if `bytes` is malformed UTF-8. A BOM is preserved, so that `JSON.parse`
 * rejects it.
 */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  requireTextCodecs();
  try {
    return (decoder ??= new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })).decode(bytes);
  } catch {
    return undefined;
  }
}

export const isJsonObject = (value: unknown): value is JsonObject => getTypeTag(value) === 'Object';

/** Returns `undefined` unless `text` is a JSON object. */
export function parseJsonObject(text = ''): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : undefined;
  } catch {
    // The parser's message quotes `text`, which may be a secret key.
    return undefined;
  }
}

/**
 * Returns a description if the JSON `text` exceeds `MAX_JSON_DEPTH` or `MAX_JSON_VALUES`, without
 * parsing it.
 */
export function findExceededJsonLimit(text: string): string | undefined {
  let depth = 0;
  let valueCount = 1;
  let isInString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') isInString = !isInString;
    else if (isInString) index += character === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') depth--;
    else if (character === ',' || character === '[' || character === '{') {
      if (character !== ',' && ++depth > MAX_JSON_DEPTH) {
        return `more than ${MAX_JSON_DEPTH} levels of nesting`;
      }
      if (++valueCount > MAX_JSON_VALUES) return `more than ${MAX_JSON_VALUES} values`;
    }
  }
  return undefined;
}

/** Returns an error reason if `text` starts with a quote or a Markdown code fence. */
export function diagnoseDelimiters(text: string): string | undefined {
  if (/^(```|~~~)/.test(text)) return 'inside a code fence; remove the code fence';
  if (/^["'`‘“]/.test(text)) return 'inside quotes; remove the quotes';
  return undefined;
}
