// Formats and parses FILE.sig, the JSON object { v, alg, hash, kid, name, comment, sig }. Version 1
// has no name or comment, version 2 has a comment, and version 3 has a name and an optional
// comment.
import { encodeUtf8, type JsonObject } from '../jose/encoding.ts';
import { isAlgorithmId } from '../jose/key-id.ts';
import { describeValue } from '../keys/arguments.ts';
import { decodeBase64url, encodeBase64url } from '../keys/base64url.ts';
import { getSubtleCrypto } from '../keys/webcrypto.ts';
import type { HashName } from '../types.ts';
import {
  createMemberError,
  decodeFileText,
  type FileContent,
  FileFormatError,
  parseFileObject,
} from './text.ts';

export const MAX_COMMENT_BYTES = 4096;
export const MAX_NAME_BYTES = 1024;

/** The text that is signed with the data. It must not be displayed before verification. */
interface SignedText {
  name?: string | undefined;
  comment?: string | undefined;
}

/** The unverified members of a signature file. */
export interface SignatureFile extends SignedText {
  /** The algorithm id, which is safe to display. A verifier must compare it with the key's id. */
  algorithm: string;
  hash: HashName;
  /** The signer's key id: an unsigned hint, which may be an arbitrary string. */
  kid?: string | undefined;
  signature: Uint8Array;
}

function findTextError(value: unknown, maxBytes: number): string | undefined {
  if (typeof value !== 'string') return `must be a string; received ${describeValue(value)}`;
  if (value.length > maxBytes || encodeUtf8(value).length > maxBytes) {
    return `must be at most ${maxBytes} bytes as UTF-8; received ${describeValue(value)}`;
  }
  return value.isWellFormed() ? undefined : 'must not contain a lone surrogate';
}

/** Returns the requirement that `value` violates, as a phrase that starts with "must". */
export const findCommentError = (value: unknown) => findTextError(value, MAX_COMMENT_BYTES);
export const findNameError = (value: unknown) =>
  findTextError(value, MAX_NAME_BYTES) ??
  (/^[^/\0]+$/.test(value as string)
    ? undefined
    : 'must be a non-empty base name, without "/" or NUL');

/** Returns the context of `sig`, which binds the version, `name` and `comment`. */
export async function buildContext({ name, comment = '' }: SignedText) {
  if (!name && !comment) return undefined;
  let input = encodeUtf8(comment);
  if (name) {
    const nameBytes = encodeUtf8(name);
    input = Uint8Array.from([0, 0, 0, 0, ...nameBytes, ...input]);
    new DataView(input.buffer).setUint32(0, nameBytes.length, true);
  }
  const digest = new Uint8Array(await getSubtleCrypto().digest('SHA-512', input));
  return Uint8Array.of(...encodeUtf8(`headsign file v${name ? 3 : 2}`), ...digest);
}

const escapeCodeUnits = (text: string) =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/**
 * Quotes `name` for an error message, and escapes control, format and line separator characters.
 */
export const quoteName = (name: string) =>
  JSON.stringify(name).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, escapeCodeUnits);

/**
 * Serialises `file` as one line of printable ASCII, which is terminal-safe and unchanged by
 * transcoding.
 */
export function formatSignatureFile(file: SignatureFile): string {
  const { algorithm: alg, hash, kid, name } = file;
  const comment = file.comment || undefined;
  const v = name ? 3 : comment ? 2 : 1;
  const members = { v, alg, hash, kid, name, comment, sig: encodeBase64url(file.signature) };
  return `${JSON.stringify(members).replace(/[^ -~]+/g, escapeCodeUnits)}\n`;
}

/** Ignores `name` or `comment` if version `v` does not sign it, because it is unauthenticated. */
function readSignedText({ v, name, comment }: JsonObject): SignedText {
  if (v === 1) return {};
  const nameError = v === 3 && findNameError(name);
  if (nameError) throw new FileFormatError(`its "name" ${nameError}`);
  const commentError =
    v === 2 && !comment
      ? 'must not be missing or empty in version 2'
      : findCommentError(comment ?? '');
  if (commentError) throw new FileFormatError(`its "comment" ${commentError}`);
  return { ...(v === 3 && { name }), ...(!!comment && { comment }) } as SignedText;
}

export function readSignatureMembers(members: JsonObject): SignatureFile {
  const { v, alg, hash, kid, sig, kty, keys } = members;
  if (v === undefined && (kty ?? keys) !== undefined) {
    throw new FileFormatError('a key file; expected a signature file');
  }
  if (typeof v === 'number' && Number.isSafeInteger(v) && v > 3) {
    throw new FileFormatError(`a signature file of version ${v}, which requires a newer headsign`);
  }
  if (v !== 1 && v !== 2 && v !== 3) {
    throw createMemberError('v', 'the number 1, 2 or 3', v, 'not a headsign signature; ');
  }
  if (!isAlgorithmId(alg)) throw createMemberError('alg', 'an algorithm id', alg);
  if (hash !== 'SHAKE256' && hash !== 'SHA-512') {
    throw createMemberError('hash', '"SHAKE256" or "SHA-512"', hash);
  }
  const signature = decodeBase64url(sig);
  if (!signature) throw createMemberError('sig', 'canonical unpadded base64url', sig);
  const file: SignatureFile = { algorithm: alg, hash, signature, ...readSignedText(members) };
  if (typeof kid === 'string') file.kid = kid;
  return file;
}

/**
 * Parses `content` as a signature file, and ignores unknown JSON members.
 * @throws {@link FileFormatError}
 */
export function parseSignatureFile(content: FileContent): SignatureFile {
  const fileType = 'signature file';
  return readSignatureMembers(parseFileObject(decodeFileText(content, fileType), fileType));
}
