// Implements the textual encoding of RFC 7468. No regular expression runs on the base64 text,
// because the engine may index a table with its characters and retains the text in `RegExp.input`.
import { HeadsignError } from '../errors.ts';
import type { KeyKind } from '../keys/arguments.ts';
import {
  decodeSecretBase64,
  decodeSextet,
  encodeSecretBase64,
  STANDARD_ALPHABET,
} from '../keys/secret-base64.ts';

export const BEGIN_MARKER = '-----BEGIN';
const END_MARKER = '-----END';
const DASHES = '-----';
const LABELS = { public: 'PUBLIC KEY', secret: 'PRIVATE KEY' };
const LINE_LENGTH = 64;

const createPemError = (reason: string) =>
  new HeadsignError('INVALID_KEY', `The PEM text ${reason}`);

const getPaddingLength = (encoded: string) => -encoded.length & 3;

export function encodeArmor(type: KeyKind, der: Uint8Array): string {
  const unpadded = encodeSecretBase64(der, STANDARD_ALPHABET);
  const encoded = unpadded + '='.repeat(getPaddingLength(unpadded));
  let text = `${BEGIN_MARKER} ${LABELS[type]}${DASHES}\n`;
  for (let offset = 0; offset < encoded.length; offset += LINE_LENGTH) {
    text += `${encoded.slice(offset, offset + LINE_LENGTH)}\n`;
  }
  return `${text}${END_MARKER} ${LABELS[type]}${DASHES}\n`;
}

/** Splits `text`, which follows a marker, into the label and the text after the closing dashes. */
function readLabel(text: string, markerName: string): [label: string, remainder: string] {
  const end = text.indexOf(DASHES);
  const label = text.slice(0, Math.max(end, 0));
  // `label.length` is checked first: without closing dashes, `label` includes base64 key data.
  if (label.length > 40 || !/^\s+[A-Z][A-Z\d\s]*$/.test(label)) {
    throw createPemError(`has a truncated or malformed ${markerName} line`);
  }
  return [label.trim().replace(/\s+/g, ' '), text.slice(end + DASHES.length)];
}

function getKeyType(label: string): KeyKind {
  if (label === LABELS.public) return 'public';
  if (label === LABELS.secret) return 'secret';
  const hints: Record<string, string> = {
    'ENCRYPTED PRIVATE KEY': '; decrypt it with "openssl pkey"',
    CERTIFICATE: '; extract its key with "openssl x509 -pubkey -noout"',
  };
  throw new HeadsignError(
    'UNSUPPORTED',
    `The PEM label must be "${LABELS.public}" or "${LABELS.secret}"; received "${label}"${hints[label] ?? ''}`,
  );
}

/** Branches only on whether a character is in the alphabet, which is independent of the key. */
function decodeBody(body: string): Uint8Array {
  let encoded = '';
  let paddingLength = 0;
  let runStart = 0;
  for (let index = 0; index < body.length; index++) {
    if (decodeSextet(body.charCodeAt(index), STANDARD_ALPHABET) >= 0) {
      if (paddingLength > 0) throw createPemError('has base64 data after its padding');
      continue;
    }
    encoded += body.slice(runStart, index);
    // Environment files and JSON strings store a line ending as an escape sequence.
    if (body.startsWith('\\n', index) || body.startsWith('\\r', index)) index++;
    else if (body[index] === '=') paddingLength++;
    else if (body[index]!.trim() !== '') {
      const lineNumber = body.slice(0, index).split('\n').length;
      throw createPemError(`has a character that is not base64 in line ${lineNumber} of its block`);
    }
    runStart = index + 1;
  }
  encoded += body.slice(runStart);
  const der =
    paddingLength === getPaddingLength(encoded) &&
    decodeSecretBase64(encoded, Math.floor((encoded.length * 3) / 4), STANDARD_ALPHABET);
  if (der) return der;
  throw createPemError('has truncated or non-canonical base64; check its length and its padding');
}

/** Decodes the only block in `text`, and ignores the text around it. The caller wipes `der`. */
export function decodeArmor(text: string): { type: KeyKind; der: Uint8Array } {
  const [, block, ...otherBlocks] = text.split(BEGIN_MARKER);
  if (block === undefined) {
    const hint = text.includes('\0') ? '; it is binary, or UTF-16 that was decoded as UTF-8' : '';
    throw createPemError(`has no "${BEGIN_MARKER}" line${hint}`);
  }
  const blockCount = Math.max(1 + otherBlocks.length, text.split(END_MARKER).length - 1);
  if (blockCount > 1) throw createPemError(`has ${blockCount} blocks; expected one key`);
  const [label, remainder] = readLabel(block, 'BEGIN');
  const type = getKeyType(label);
  const [body = '', footer] = remainder.split(END_MARKER);
  if (footer === undefined) throw createPemError(`is truncated: it has no "${END_MARKER}" line`);
  const [endLabel] = readLabel(footer, 'END');
  if (endLabel !== label) {
    throw createPemError(`must end with the label "${label}"; received "${endLabel}"`);
  }
  return { type, der: decodeBody(body) };
}
