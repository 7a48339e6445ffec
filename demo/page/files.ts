// Parses the user's key files and signature files. Each error message starts with the file's name.
import {
  type AlgorithmId,
  algorithms,
  HeadsignError,
  importPublicKey,
  importSecretKey,
  type PublicKey,
  type SecretKey,
} from 'headsign';
import { decryptKey, keyId } from 'headsign/jose';
import {
  MAX_FILE_BYTES,
  parseSignatureFile,
  parseSigningKey,
  parseVerifyingKeys,
  type SignatureFile,
} from '../../src/files/index.ts';
import { getBaseId } from './catalog.ts';
import { getErrorMessage } from './ui/errors.ts';
import { getDisplayName } from './ui/format.ts';
import { checkFileRead } from './ui/file-reading.ts';

export type Signature = SignatureFile & { algorithm: AlgorithmId };

export interface VerifyingKey {
  readonly publicKey: PublicKey;
  readonly id: string;
}

const UNKNOWN_ALGORITHM_REASON = '"alg" is not a supported algorithm id';

function describeFileError(error: unknown): string {
  const code = error instanceof HeadsignError && error.code;
  if (code === 'UNKNOWN_ALGORITHM') return `${UNKNOWN_ALGORITHM_REASON}.`;
  if (code === 'WRONG_PASSPHRASE')
    return 'decryption failed: the passphrase is incorrect, or the file was modified.';
  return code === 'INVALID_KEY' ? `invalid key. ${getErrorMessage(error)}` : getErrorMessage(error);
}

async function withFileContext<T>(file: File, operation: () => T | Promise<T>) {
  try {
    return await operation();
  } catch (error) {
    throw new Error(`${getDisplayName(file)}: ${describeFileError(error)}`, { cause: error });
  }
}

async function parseFile<T>(file: File, parse: (bytes: Uint8Array) => T | Promise<T>) {
  // The slice is one byte longer than `MAX_FILE_BYTES`, so that the parser rejects an oversized
  // file.
  const content = await checkFileRead(file, file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer());
  return withFileContext(file, () => parse(new Uint8Array(content)));
}

export const readPublicKey = (file: File) =>
  parseFile(file, async (bytes): Promise<VerifyingKey> => {
    const keys = parseVerifyingKeys(bytes);
    if (keys.kind === 'set') throw new Error('a JWK Set; expected a file with one key');
    const publicKey = await importPublicKey(keys.jwk);
    return { publicKey, id: await keyId(publicKey) };
  });

/**
 * If `file` is a protected key, resolves to the encrypted text, which `unlockSecretKey` decrypts.
 */
export const readSecretKey = (file: File) =>
  parseFile<SecretKey | string>(file, (bytes) => {
    const key = parseSigningKey(bytes);
    if (key.kind === 'protected') return key.text;
    if (key.kind === 'secret') return importSecretKey(key.jwk);
    return importSecretKey(key.algorithm, key.bytes).finally(() => key.bytes.fill(0));
  });

export const unlockSecretKey = (file: File, text: string, passphrase: string) =>
  withFileContext(file, async () => importSecretKey(await decryptKey(text, passphrase)));

export const readSignature = (file: File) =>
  parseFile(file, (bytes) => {
    const parsed = parseSignatureFile(bytes);
    if (!Object.hasOwn(algorithms, getBaseId(parsed.algorithm as AlgorithmId)))
      throw new Error(UNKNOWN_ALGORITHM_REASON);
    return parsed as Signature;
  });
