// Verifies data against a signature file.
import { isUtf8 } from 'node:buffer';
import { verifyFile, type VerifyFileRequest } from '../entries/files.ts';
import { type ErrorCode, HeadsignError, type PublicKey } from '../entries/index.ts';
import { MAX_FILE_BYTES, parseSignatureFile, type SignatureFile } from '../files/index.ts';
import { isKeyId } from '../jose/key-id.ts';
import { findAlgorithm } from './algorithms.ts';
import { describeError } from './errors.ts';
import { readBoundedFile, streamFile } from './input.ts';
import type { LoadedKey } from './keys.ts';
import { checkFileOperand, type SignedFile } from './signed-files.ts';
import { createInvalidResult, createValidResult, type FileResult } from './verify-result.ts';

const INVALID_CODES: readonly ErrorCode[] = ['INVALID_SIGNATURE', 'UNKNOWN_KEY', 'NAME_MISMATCH'];

/** Returns the rejection reason. Scripts may parse its prefix, which never uses `message`. */
function describeRejection(
  { code, message }: HeadsignError,
  { algorithm, kid }: SignatureFile,
  keys: PublicKey[],
): string {
  if (code === 'NAME_MISMATCH') return `name mismatch. ${message}`;
  if (code === 'INVALID_SIGNATURE') {
    const suffix = kid === undefined ? ', or another key signed it' : '';
    return `the file or the signature was changed${suffix}`;
  }
  if (!keys.some((key) => key.algorithm === algorithm)) {
    return keys.length === 1
      ? `its algorithm is ${algorithm}, but the key's algorithm is ${keys[0]!.algorithm}`
      : `unknown key. No trusted key has the signature's algorithm, ${algorithm}`;
  }
  if (kid === undefined) return `unknown key. ${message}`;
  return `unknown key. The signature names a key that was not given${isKeyId(kid) ? `, ${kid}` : ''}`;
}

/** A heuristic: a raw signature has no header, and its length varies in some schemes. */
function mayBeRawSignature(bytes: Uint8Array, key: PublicKey): boolean {
  const { maxSignatureBytes } = findAlgorithm(key.algorithm)!;
  return (
    bytes.length <= maxSignatureBytes && bytes.length > maxSignatureBytes / 2 && !isUtf8(bytes)
  );
}

export function readSignatureFile(path: string, trustedKeys: LoadedKey[]) {
  return readBoundedFile(path, MAX_FILE_BYTES, (bytes) => {
    try {
      return { members: parseSignatureFile(bytes), bytes: bytes.slice() };
    } catch (cause) {
      if (!trustedKeys.some(({ key }) => mayBeRawSignature(bytes, key))) throw cause;
      const hint = 'a signature from "sign --raw" requires "verify --raw"';
      throw new Error(`${describeError(cause)} (${hint})`, { cause });
    }
  });
}

interface SourceRequest extends Pick<VerifyFileRequest, 'source' | 'onProgress'> {
  signature: Awaited<ReturnType<typeof readSignatureFile>>;
}

/** Verifies `request.source`, which is the content of `file`, against `trustedKeys`. */
export async function verifySource(
  file: SignedFile,
  { signature, ...request }: SourceRequest,
  trustedKeys: LoadedKey[],
): Promise<FileResult> {
  const { path, name } = file;
  const keys = trustedKeys.map(({ key }) => key);
  try {
    const fileRequest = { ...request, signature: signature.bytes, ...(name && { name }) };
    return await createValidResult(file, await verifyFile(keys, fileRequest), trustedKeys);
  } catch (error) {
    if (!(error instanceof HeadsignError && INVALID_CODES.includes(error.code))) throw error;
    const reason = describeRejection(error, signature.members, keys);
    return createInvalidResult(path, error.code, `WRONG signature: ${reason}`);
  }
}

export async function verifySignedFile(file: SignedFile, trustedKeys: LoadedKey[]) {
  const { path, signaturePath } = file;
  // If both files are missing, the error must name the operand and not its signature.
  await checkFileOperand(path);
  const signature = await readSignatureFile(signaturePath, trustedKeys);
  return streamFile(path, (source, onProgress) =>
    verifySource(file, { source, signature, onProgress }, trustedKeys),
  );
}
