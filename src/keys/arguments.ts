// Validates callers' arguments. A function that returns bytes returns a view, unless documented
// otherwise.
import { copyBytes, EMPTY_BYTES } from '../engine/bytes.ts';
import { DIGEST_BYTES, MAX_CONTEXT_BYTES } from '../engine/frame.ts';
import { HeadsignError } from '../errors.ts';
import type { Algorithm, HashName } from '../types.ts';

const MAX_MESSAGE_BYTES = 256 << 20;

export function createArgumentError(message: string, cause?: unknown): HeadsignError {
  return new HeadsignError('INVALID_ARGUMENT', message, cause === undefined ? {} : { cause });
}

/** The built-in type of `value`, such as `'Map'`. Unlike `instanceof`, it works across realms. */
export const getTypeTag = (value: unknown) => Object.prototype.toString.call(value).slice(8, -1);

function isBuffer(value: unknown): value is ArrayBufferLike {
  const tag = (value as Partial<ArrayBuffer> | null | undefined)?.[Symbol.toStringTag];
  return tag === 'ArrayBuffer' || tag === 'SharedArrayBuffer';
}

export function isBytes(value: unknown): boolean {
  return ArrayBuffer.isView(value) || isBuffer(value);
}

/** Error hints for a string passed instead of bytes: plain text, or encoded binary data. */
export const ENCODE_TEXT_HINT = 'encode a string with TextEncoder';
const DECODE_TEXT_HINT = 'decode the string from its base64 or hex';

const isPromise = (value: unknown) =>
  typeof (value as Partial<Promise<unknown>> | null | undefined)?.then === 'function';

/** Describes `value` for an error message. A string is not quoted, because it may be a secret. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') return `a string of length ${value.length}`;
  if (value == null || typeof value === 'number' || typeof value === 'boolean') return `${value}`;
  return `type ${getTypeTag(value)}`;
}

/** Quotes `value` if it is a short identifier, which cannot be a key or a control sequence. */
export const describeName = (value: unknown) =>
  typeof value === 'string' && /^[\w-]{1,20}$/.test(value) ? `"${value}"` : describeValue(value);

/**
 * Creates the `INVALID_ARGUMENT` error "`name` must be `expected`; received …" for the argument
 * `value`. `stringHint` is appended if `value` is a string.
 */
export function createTypeError(
  name: string,
  expected: string,
  value: unknown,
  stringHint?: string,
): HeadsignError {
  const hint = isPromise(value) ? 'await the promise' : typeof value === 'string' && stringHint;
  const message = `${name} must be ${expected}; received ${describeValue(value)}`;
  return createArgumentError(hint ? `${message}; ${hint}` : message);
}

/**
 * Returns a view of `value` in this realm whose length is fixed, even if the buffer is resizable.
 */
export function readBytes(value: unknown, name: string, stringHint = ENCODE_TEXT_HINT): Uint8Array {
  try {
    if (ArrayBuffer.isView(value)) {
      // An out-of-bounds typed array reports a length of 0, but its methods throw.
      if (value.byteLength === 0 && 'length' in value) EMPTY_BYTES.keys.call(value);
      return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    }
    // DataView, unlike Uint8Array, rejects an object that only has a buffer's type tag.
    if (isBuffer(value)) return new Uint8Array(value, 0, new DataView(value).byteLength);
  } catch (cause) {
    throw createDetachedError(name, cause);
  }
  throw createTypeError(name, 'an ArrayBuffer or a view of one', value, stringHint);
}

export function createDetachedError(name: string, cause?: unknown): HeadsignError {
  return createArgumentError(`${name} cannot be read: its buffer is detached or has shrunk`, cause);
}

/** Like `readBytes`, for bytes that are never text, such as a key or a signature. */
export function readBinary(value: unknown, name: string): Uint8Array {
  return readBytes(value, name, DECODE_TEXT_HINT);
}

export function readFixedLength(value: unknown, name: string, length: number): Uint8Array {
  const bytes = readBinary(value, name);
  if (bytes.length === length) return bytes;
  throw createTypeError(name, `${length} bytes`, bytes.length);
}

/** Whether `value` is an object other than bytes, an array or a promise. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  const isObject = typeof value === 'object' && value !== null;
  return isObject && !Array.isArray(value) && !isBytes(value) && !isPromise(value);
}

/**
 * Validates `value`, an optional options object, whose own members must all be in `names`. A
 * built-in object such as a `Map` has no own member, so it is accepted only if it inherits one of
 * `names`, such as the `signal` of an `AbortController`.
 *
 * `checkNames` are the options that enable a security check. Such an option must not be explicitly
 * `undefined`, because an unset variable would otherwise disable the check.
 */
export function readOptions<const Name extends string>(
  value: unknown,
  names: readonly Name[],
  checkNames: readonly NoInfer<Name>[] = [],
): Partial<Record<Name, unknown>> {
  if (value === undefined) return {};
  const hasOption = (object: object) =>
    !(Symbol.iterator in object) && names.some((name) => name in object);
  if (!isRecord(value) || !(getTypeTag(value) === 'Object' || hasOption(value))) {
    throw createTypeError('options', `an object of the form { ${names.join(', ')} }`, value);
  }
  for (const name of Object.keys(value)) {
    if (!names.includes(name as Name)) {
      throw createArgumentError(
        `Unknown option ${describeName(name)}; expected ${names.join(', ')}`,
      );
    }
  }
  for (const name of checkNames) {
    if (name in value && value[name] === undefined) {
      throw createTypeError(name, 'defined, or omitted to skip its check', undefined);
    }
  }
  return value as Partial<Record<Name, unknown>>;
}

/** Prefixes the message of a `HeadsignError` with `label` and `index`, such as "Key 3". */
export function addIndexToError(label: string, index: number, error: unknown): unknown {
  if (!(error instanceof HeadsignError)) return error;
  return new HeadsignError(error.code, `${label} ${index}: ${error.message}`, { cause: error });
}

export function readMessage(value: unknown): Uint8Array {
  const message = readBytes(value, 'message');
  if (message.length <= MAX_MESSAGE_BYTES) return message;
  throw new HeadsignError(
    'MESSAGE_TOO_LARGE',
    `message must be at most 256 MiB; received ${message.length} bytes; use signStream and verifyStream`,
  );
}

/** Returns `EMPTY_BYTES`, also an invalid signature, for an oversized `value` to avoid a copy. */
export function readSignature(value: unknown, algorithm: Algorithm): Uint8Array {
  const signature = readBinary(value, 'signature');
  return signature.length > algorithm.maxSignatureBytes ? EMPTY_BYTES : signature;
}

export type KeyKind = 'public' | 'secret';

export const getKeyLength = (algorithm: Algorithm, kind: KeyKind) => algorithm[`${kind}KeyBytes`];

export function readKey(value: unknown, algorithm: Algorithm, kind: KeyKind): Uint8Array {
  const key = readBinary(value, `The ${kind} key`);
  const length = getKeyLength(algorithm, kind);
  if (key.length === length) return key;
  const message = `The ${kind} key of ${algorithm.id} must be ${length} bytes; received ${key.length}`;
  throw new HeadsignError('INVALID_KEY', message);
}

export function readHash(value: unknown): HashName {
  if (value === 'SHA-512' || value === 'SHAKE256') return value;
  throw createArgumentError(
    `hash must be 'SHA-512' or 'SHAKE256'; received ${describeName(value)}`,
  );
}

export const readDigest = (value: unknown) => readFixedLength(value, 'digest', DIGEST_BYTES);

/** Returns a copy of `value`, because a streaming call reads the context asynchronously. */
export function readContext(value: unknown): Uint8Array {
  if (value === undefined) return EMPTY_BYTES;
  const context = readBytes(value, 'context');
  if (context.length <= MAX_CONTEXT_BYTES) return copyBytes(context);
  throw createTypeError('context', `at most ${MAX_CONTEXT_BYTES} bytes`, context.length);
}
