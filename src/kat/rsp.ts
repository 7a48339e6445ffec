// Reads and writes NIST's `.rsp` files. Every module of this directory also runs in a browser.
import { SEED_BYTES } from './drbg.ts';

export const FIELDS = ['count', 'seed', 'mlen', 'msg', 'pk', 'sk', 'smlen', 'sm'] as const;
export type Field = (typeof FIELDS)[number];

/** Each value is in its canonical encoding: decimal, or upper-case hex. */
export type KatRecord = Record<Field, string>;

export interface RspFile {
  /** The first comment before the records, which names the scheme or the algorithm. */
  readonly header: string | undefined;
  readonly records: readonly KatRecord[];
}

/** The file size limit, which exceeds the size of 100 records of any algorithm, even as UTF-16. */
export const MAX_RSP_BYTES = 64 << 20;
/** The record count limit, which bounds memory. A valid file reaches `MAX_RSP_BYTES` first. */
const MAX_PARSED_RECORDS = 20_000;

export const isDecimalField = (field: Field) => ['count', 'mlen', 'smlen'].includes(field);

export const toHex = (bytes: Uint8Array) => bytes.toHex().toUpperCase();

export const formatRecord = (record: KatRecord) =>
  `${FIELDS.map((field) => `${field} = ${record[field]}\n`).join('')}\n`;

/** The file is not a usable `.rsp` file. The message never quotes its text. */
export class RspError extends Error {}

export const createTruncatedSmError = ({ count, sm, smlen }: KatRecord) =>
  new RspError(
    `In record ${count}, sm is truncated: expected ${smlen} bytes (smlen); received ${sm.length / 2}`,
  );

function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const isUtf16le = (first === 0xff && second === 0xfe) || second === 0;
  const isUtf16be = (first === 0xfe && second === 0xff) || first === 0;
  return new TextDecoder(isUtf16le ? 'utf-16le' : isUtf16be ? 'utf-16be' : 'utf-8').decode(bytes);
}

/** Returns the 1-based number of the line that contains `offset`. A line ends in LF, CRLF or CR. */
function getLineNumber(text: string, offset: number): number {
  let lineNumber = 1;
  for (let i = 0; i < offset; i++) {
    if (text[i] === '\n' || (text[i] === '\r' && text[i + 1] !== '\n')) lineNumber++;
  }
  return lineNumber;
}

/**
 * Returns the canonical encoding of `value`. `mlen` and `smlen` are not compared with the lengths
 * of `msg` and `sm`, because only signing can determine whether the length field or the data field
 * is incorrect.
 */
function parseValue(
  field: Field,
  value: string,
  { mlen }: Partial<KatRecord>,
  createError: (reason: string) => RspError,
): string {
  // NIST's generator encodes the empty message as 00.
  if (field === 'msg' && mlen === '0' && (value === '' || value === '00')) return '';
  if (value === '') throw createError(`${field} is empty; this is a .req file, or is truncated`);
  if (isDecimalField(field)) {
    if (/^\d{1,9}$/.test(value)) return String(Number(value));
    throw createError(`${field} is not a decimal number of at most 9 digits`);
  }
  const invalidIndex = value.search(/[^0-9a-f]/i);
  if (invalidIndex >= 0) {
    throw createError(`${field} is not hexadecimal at character ${invalidIndex + 1}`);
  }
  const expectedLength = field === 'seed' ? 2 * SEED_BYTES : value.length + (value.length % 2);
  if (value.length === expectedLength) return value.toUpperCase();
  const defect = value.length < expectedLength ? 'truncated' : 'too long';
  const expected = field === 'seed' ? expectedLength : 'an even number of';
  throw createError(`${field} is ${defect}: expected ${expected} digits; received ${value.length}`);
}

/** @throws `RspError` if `bytes` is longer than `MAX_RSP_BYTES`, malformed or truncated. */
export function parseRsp(bytes: Uint8Array): RspFile {
  if (bytes.length > MAX_RSP_BYTES) {
    throw new RspError(
      `The file is larger than ${MAX_RSP_BYTES >> 20} MiB, the limit for .rsp files`,
    );
  }
  const text = decodeText(bytes);
  const contentEnd = text.trimEnd().length;
  const records: KatRecord[] = [];
  let header: string | undefined;
  let record: Partial<KatRecord> = {};
  let fieldIndex = 0;
  // Matching the non-blank lines incrementally allocates nothing for a blank line.
  for (const { 0: line, index: offset } of text.matchAll(/\S[^\r\n]*/g)) {
    const isBeforeRecords = records.length === 0 && fieldIndex === 0;
    if (line.startsWith('#')) {
      if (isBeforeRecords) header ||= line.slice(1).trim();
      continue;
    }
    const createError = (reason: string) => {
      const location = fieldIndex === 0 ? '' : `, in record ${record.count}`;
      return new RspError(`Line ${getLineNumber(text, offset)}${location}: ${reason}`);
    };
    const field = FIELDS[fieldIndex]!;
    const separatorIndex = line.indexOf('=');
    if (separatorIndex < 0 || line.slice(0, separatorIndex).trim().toLowerCase() !== field) {
      if (isBeforeRecords) {
        throw new RspError(
          `This is not a .rsp file: expected "count = " on line ${getLineNumber(text, offset)}`,
        );
      }
      const isLastLine = offset + line.length >= contentEnd;
      const cause = isLastLine ? 'truncated' : 'malformed, or is not for a signature scheme';
      throw createError(`expected "${field} = "; the file is ${cause}`);
    }
    record[field] = parseValue(field, line.slice(separatorIndex + 1).trim(), record, createError);
    fieldIndex = (fieldIndex + 1) % FIELDS.length;
    if (fieldIndex > 0) continue;
    if (records.push(record as KatRecord) > MAX_PARSED_RECORDS) {
      throw new RspError(
        `The file has more than ${MAX_PARSED_RECORDS} records, which is the limit`,
      );
    }
    record = {};
  }
  if (fieldIndex > 0) {
    throw new RspError(
      `The file is truncated: record ${record.count} has no ${FIELDS[fieldIndex]}`,
    );
  }
  const lastRecord = records.at(-1);
  if (!lastRecord) throw new RspError('The file has no records: it is empty or truncated');
  // A short final `sm` with no line ending indicates truncation, not an incorrect `smlen`.
  if (lastRecord.sm.length < 2 * Number(lastRecord.smlen) && contentEnd === text.length) {
    throw createTruncatedSmError(lastRecord);
  }
  return { header: header || undefined, records };
}
