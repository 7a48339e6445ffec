// Implements `verify --raw`: verifies a file against raw signature bytes with no JSON container.
import { createHash } from 'node:crypto';
import { checkFileSize, MAX_FILE_BYTES } from '../files/index.ts';
import { digestStream } from '../keys/digest-stream.ts';
import { readBoundedFile, streamFile } from './input.ts';
import type { LoadedKey } from './keys.ts';
import { tryIdentifyFile } from './overwrite.ts';
import type { SignedFile } from './signed-files.ts';
import { createInvalidResult, createValidResult, type FileResult } from './verify-result.ts';

function parseRawSignature(bytes: Uint8Array): Uint8Array {
  checkFileSize(bytes.length, 'raw signature');
  const kind = tryIdentifyFile(bytes)?.kind;
  if (kind === 'signature') throw new Error('a signature file; verify it without --raw');
  if (kind) throw new Error('a key file; expected a raw signature');
  return bytes.slice();
}

/**
 * A raw signature has no key id or hash name, so each of `trustedKeys` is tried with both hashes.
 */
export async function verifyRawSignature(
  file: SignedFile,
  trustedKeys: LoadedKey[],
): Promise<FileResult> {
  const signature = await readBoundedFile(file.signaturePath, MAX_FILE_BYTES, parseRawSignature);
  const digests = await streamFile(file.path, async (chunks, onProgress) => {
    // The input may be a pipe, so both digests are computed in one pass.
    const sha512 = createHash('sha512');
    async function* hashChunks() {
      for await (const chunk of chunks) {
        sha512.update(chunk);
        yield chunk;
      }
    }
    const options = { hash: 'SHAKE256', onProgress } as const;
    return [
      { hash: 'SHAKE256', digest: await digestStream(trustedKeys[0]!.key, hashChunks(), options) },
      { hash: 'SHA-512', digest: sha512.digest() },
    ] as const;
  });
  for (const { key } of trustedKeys) {
    for (const digest of digests) {
      const isValid = await key.verifyDigest({ ...digest, signature });
      if (isValid) return createValidResult(file, { key }, trustedKeys);
    }
  }
  const reason = 'the file or the signature was changed, or another key signed it';
  return createInvalidResult(file.path, 'INVALID_SIGNATURE', `WRONG signature: ${reason}`);
}
