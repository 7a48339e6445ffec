// Verifies the user's files, and determines the cause of a failure where possible.
import { HeadsignError, type StreamOptions } from 'headsign';
import { verifyFile } from 'headsign/files';
import { formatSignatureFile } from '../../../src/files/index.ts';
import { isKeyId } from '../../../src/jose/key-id.ts';
import type { Signature, VerifyingKey } from '../files.ts';
import { pool } from '../pool.ts';
import { readChunks } from '../ui/file-reading.ts';
import { findLengthError } from './signature-length.ts';
import { type BitFlip, flipBitInBlob, flipBitInBytes } from './bit-flip.ts';

export interface VerifyInputs {
  readonly message: File;
  readonly signature: Signature;
  readonly key: VerifyingKey;
  /** The name to compare with the signed name. */
  readonly expectedName: string;
}

/** `signedName` and `comment` are present only if the signature has authenticated them. */
export type VerifyResult =
  | { status: 'valid'; signedName: string | undefined; comment: string | undefined }
  | { status: 'name-mismatch'; signedName: string }
  | { status: 'invalid'; reason: string; flip?: BitFlip };

type Options = Pick<StreamOptions, 'signal' | 'onProgress'>;

function describeFailure({ kid, comment }: Signature, code: string): string {
  if (code === 'UNKNOWN_KEY') {
    return `The signature’s key id does not match the public key${isKeyId(kid) ? `; it is ${kid}` : ''}.`;
  }
  const changedInputs = comment
    ? 'The file, the signature or its comment'
    : 'The file or the signature';
  return `${changedInputs} was modified${kid ? '' : ', or the public key is not the signer’s'}.`;
}

/** A failure is attributed to `flip`, so pass `flip` only if the unmodified inputs verify. */
export async function verifySignature(
  verifyInputs: VerifyInputs,
  options: Options,
  flip?: BitFlip,
): Promise<VerifyResult> {
  const { message, signature: file, expectedName } = verifyInputs;
  const { algorithm, signature } = file;
  const { publicKey } = verifyInputs.key;
  if (algorithm !== publicKey.algorithm) {
    return {
      status: 'invalid',
      reason: `The signature’s algorithm is ${algorithm}, but the key’s is ${publicKey.algorithm}.`,
    };
  }
  try {
    const { name, comment } = await verifyFile(publicKey, {
      source: readChunks(
        message,
        flip?.target === 'message' ? flipBitInBlob(message, flip) : message,
      ),
      signature: formatSignatureFile({
        ...file,
        signature: flip?.target === 'signature' ? flipBitInBytes(signature, flip) : signature,
      }),
      name: expectedName,
      pool,
      ...options,
    });
    return { status: 'valid', signedName: name, comment };
  } catch (error) {
    const code = error instanceof HeadsignError && error.code;
    // `verifyFile` compares the names only after the signature has verified.
    if (code === 'NAME_MISMATCH') return { status: 'name-mismatch', signedName: file.name! };
    if (code !== 'INVALID_SIGNATURE' && code !== 'UNKNOWN_KEY') throw error;
    if (flip)
      return {
        status: 'invalid',
        reason: `One bit of the ${flip.target} is flipped, which invalidates the signature.`,
        flip,
      };
    return { status: 'invalid', reason: findLengthError(file) ?? describeFailure(file, code) };
  }
}
