import { HeadsignError } from '../errors.ts';
import { type PoolOption, readPool } from '../jose/arguments.ts';
import { requireTextCodecs } from '../jose/encoding.ts';
import type { KeyList } from '../jose/key-list.ts';
import {
  createUnknownAlgorithmError,
  type KeyHint,
  type KeyResolver,
  type Keys,
  readKeys,
  resolveKeys,
  selectKeys,
  throwIfKidUnknown,
} from '../jose/key-selection.ts';
import { addAbortListener, readSignal } from '../keys/abort.ts';
import {
  createArgumentError,
  createTypeError,
  isBytes,
  readBytes,
  readOptions,
} from '../keys/arguments.ts';
import { digestStream } from '../keys/digest-stream.ts';
import { readProgress } from '../keys/stream.ts';
import { getSubtleCrypto } from '../keys/webcrypto.ts';
import type { Bytes, PublicKey, Source, StreamOptions } from '../types.ts';
import {
  buildContext,
  parseSignatureFile,
  quoteName,
  type SignatureFile,
} from './signature-file.ts';
import { discardSource, prefetchSource, readName } from './source.ts';
import { FileFormatError } from './text.ts';

export interface VerifyFileRequest
  extends Pick<StreamOptions, 'signal' | 'onProgress'>, PoolOption {
  source: Source;
  /** The content of the `.sig` file. */
  signature: string | Bytes;
  /**
   * The expected base name, which is compared in NFC with the signed name, if any. `name` must not
   * be `undefined`.
   * @defaultValue The name of a `source` that is a `File`.
   */
  name?: string;
}

export interface VerifiedFile<Key extends PublicKey = PublicKey> {
  /** The trusted key that verified the signature. */
  key: Key;
  /** The signed name. Signature files of versions 1 and 2 contain no name. */
  name?: string;
  /** The signed comment, if any. Like `name`, it may contain control characters and markup. */
  comment?: string;
}

function readSignatureFile(value: unknown): SignatureFile {
  if (typeof value !== 'string' && !isBytes(value)) {
    throw createTypeError('signature', 'the text or the bytes of a .sig file', value);
  }
  try {
    return parseSignatureFile(typeof value === 'string' ? value : readBytes(value, 'signature'));
  } catch (error) {
    if (!(error instanceof FileFormatError)) throw error;
    throw createArgumentError(`Invalid signature file: ${error.message}`, error);
  }
}

function resolveKeysUntilAbort<Key extends PublicKey>(
  resolver: KeyResolver<Key>,
  hint: KeyHint,
  signal: AbortSignal | undefined,
): Promise<KeyList<Key>> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const removeAbortListener = addAbortListener(signal, reject);
    void resolveKeys(resolver, hint).then(resolve, reject).finally(removeAbortListener);
  });
}

function checkName(signedName: string | undefined, expectedName: string | undefined): void {
  if (!signedName || !expectedName || signedName.normalize('NFC') === expectedName) return;
  throw new HeadsignError(
    'NAME_MISMATCH',
    `The signature is for the name ${quoteName(signedName)}; expected ${quoteName(expectedName)}`,
  );
}

/**
 * Verifies `source` against a `.sig` file and the trusted `keys`. It reads `source` once.
 * @throws `HeadsignError`: `INVALID_SIGNATURE`; `UNKNOWN_KEY` if the signer is not in `keys`;
 * `NAME_MISMATCH`; `INVALID_ARGUMENT` for a malformed signature file or argument;
 * `WEBCRYPTO_UNAVAILABLE`. Also the errors of `source` and of a key resolver, and `signal.reason`.
 * @example
 * ```ts
 * const signature = await readFile('app.zip.sig');
 * await verifyFile(publicKey, { source: createReadStream('app.zip'), signature, name: 'app.zip' });
 * ```
 */
export async function verifyFile<Key extends PublicKey>(
  keys: Keys<Key>,
  request: VerifyFileRequest,
): Promise<VerifiedFile<Key>> {
  let trustedKeys = readKeys(keys);
  const optionNames = ['source', 'signature', 'name', 'signal', 'onProgress', 'pool'] as const;
  const values = readOptions(request, optionNames, ['name']);
  const signal = readSignal(values.signal);
  const reportProgress = readProgress(values.onProgress);
  const pool = readPool(values.pool);

  let source = values.source as Source;
  let expectedName, file, hint, hashingKey;
  try {
    requireTextCodecs();
    getSubtleCrypto();
    expectedName = readName(values.name, source);
    file = readSignatureFile(values.signature);
    const alg = file.algorithm;
    hint = { alg, kid: file.kid };
    if (typeof trustedKeys === 'function') {
      source = prefetchSource(source);
      trustedKeys = await resolveKeysUntilAbort(trustedKeys, hint, signal);
    }
    // Hashing uses only the key's WebAssembly module, so any key of `alg` is sufficient.
    hashingKey = trustedKeys.keys.find((key) => key.algorithm === alg);
    if (!hashingKey) throw createUnknownAlgorithmError(alg);
  } catch (error) {
    discardSource(source, error);
    throw error;
  }

  const { hash, name, comment, signature } = file;
  let selectionError: Error | undefined;
  const onProgress = (bytesRead: number) => {
    if (selectionError) throw selectionError;
    reportProgress?.(bytesRead);
  };
  const [digest, selection, context] = await Promise.all([
    digestStream(hashingKey, source, { hash, signal, onProgress }, pool),
    selectKeys(trustedKeys, hint).catch((error: Error) => Promise.reject((selectionError = error))),
    buildContext(file),
  ]);
  const digestRequest = { hash, digest, signature, context };
  for (const key of selection.candidates) {
    signal?.throwIfAborted();
    const isValid = await (pool
      ? pool.verifyDigest(key, { ...digestRequest, signal })
      : key.verifyDigest(digestRequest));
    if (!isValid) continue;
    checkName(name, expectedName);
    return { key, ...(name && { name }), ...(comment && { comment }) };
  }
  throwIfKidUnknown(hint, selection);
  const suffix = selection.isKidKnown ? '' : ', or the signing key is not trusted';
  throw new HeadsignError('INVALID_SIGNATURE', `The data or its signature was modified${suffix}`);
}
