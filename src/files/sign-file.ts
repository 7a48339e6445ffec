import { checkSecretKey, type PoolOption, readPool } from '../jose/arguments.ts';
import { keyId } from '../jose/key-id.ts';
import { createArgumentError, readOptions } from '../keys/arguments.ts';
import { digestStream } from '../keys/digest-stream.ts';
import { STREAM_OPTIONS } from '../keys/stream.ts';
import { getSubtleCrypto } from '../keys/webcrypto.ts';
import type { SecretKey, Source, StreamOptions } from '../types.ts';
import { buildContext, findCommentError, formatSignatureFile } from './signature-file.ts';
import { readName } from './source.ts';

export interface SignFileOptions extends Omit<StreamOptions, 'context'>, PoolOption {
  /**
   * The file's base name, which is signed with the data: 1 to 1,024 bytes as UTF-8 in NFC.
   * @defaultValue The name of a `source` that is a `File`.
   */
  name?: string;
  /** Text that is signed with the data: at most 4,096 bytes as UTF-8. `''` means no comment. */
  comment?: string | undefined;
}

/**
 * Signs `source`, and resolves to the text of its `.sig` file.
 * @throws `HeadsignError`: `INVALID_ARGUMENT`, `WEBCRYPTO_UNAVAILABLE`, and the errors of
 * `SecretKey.signStream`.
 * @example
 * ```ts
 * const signature = await signFile(secretKey, createReadStream('app.zip'), { name: 'app.zip' });
 * await writeFile('app.zip.sig', signature);
 * ```
 */
export async function signFile(
  secretKey: SecretKey,
  source: Source,
  options?: SignFileOptions,
): Promise<string> {
  checkSecretKey(secretKey);
  const values = readOptions(options, ['name', 'comment', ...STREAM_OPTIONS, 'pool'], ['name']);
  const { comment = '', hash = 'SHAKE256', signal, onProgress } = values as SignFileOptions;
  const pool = readPool(values.pool);
  const commentError = findCommentError(comment);
  if (commentError) throw createArgumentError(`comment ${commentError}`);
  const name = readName(values.name, source);
  // Missing WebCrypto and a destroyed key are reported before `source` is consumed.
  getSubtleCrypto();
  secretKey.toBytes().fill(0);

  const { algorithm, publicKey } = secretKey;
  const digest = await digestStream(publicKey, source, { hash, signal, onProgress }, pool);
  const kid = await keyId(publicKey);
  const request = { hash, digest, context: await buildContext({ name, comment }) };
  signal?.throwIfAborted();
  const signature = await (pool
    ? pool.signDigest(secretKey, { ...request, signal })
    : secretKey.signDigest(request));
  return formatSignatureFile({ algorithm, hash, kid, name, comment, signature });
}
