import { signFile } from '../entries/files.ts';
import type { HashName, SecretKey } from '../entries/index.ts';
import { keyId } from '../entries/jose.ts';
import { findCommentError } from '../files/index.ts';
import { rejectHybrid } from './algorithms.ts';
import {
  type Arguments,
  type Command,
  getFileOperands,
  rejectConflictingOptions,
} from './command.ts';
import { createValueError, describeError, UsageError } from './errors.ts';
import { EXIT_ERROR, EXIT_SUCCESS } from './exit-status.ts';
import { rejectRepeatedStreams, streamFile } from './input.ts';
import { getKeySources, getSourcePaths, readSecretKey } from './keys.ts';
import { openTree } from './manifest-tree.ts';
import { writeOutputs } from './output.ts';
import { createOverwriteCheck } from './overwrite.ts';
import { isStandardStream, pathExists, STANDARD_OUTPUT } from './paths.ts';
import { PASSPHRASE_VARIABLE } from './secrets.ts';
import { signManifest } from './sign-manifest.ts';
import {
  checkFileOperand,
  getManifestOption,
  getSignedFiles,
  getTextOption,
  type SignedFile,
} from './signed-files.ts';
import { printDiagnostic, printLines } from './terminal.ts';

interface SignatureOptions {
  hash: HashName;
  comment: string;
  isRaw: boolean;
}

function getSignatureOptions(args: Arguments): SignatureOptions {
  const hash = args.options.get('hash') ?? 'SHAKE256';
  if (hash !== 'SHAKE256' && hash !== 'SHA-512') {
    throw createValueError('--hash', 'SHAKE256 or SHA-512', hash);
  }
  const comment = getTextOption(args, 'comment', findCommentError) ?? '';
  const isRaw = args.options.has('raw');
  if (isRaw && !args.options.has('out')) throw new UsageError('--raw requires --out');
  if (comment) rejectConflictingOptions(args, 'raw', 'comment');
  rejectConflictingOptions(args, 'raw', 'name');
  return { hash, comment, isRaw };
}

function createSignature(key: SecretKey, { path, name }: SignedFile, options: SignatureOptions) {
  const { hash, comment, isRaw } = options;
  return streamFile<string | Uint8Array>(path, (source, onProgress) =>
    isRaw
      ? key.signStream(source, { hash, onProgress })
      : signFile(key, source, { hash, comment, onProgress, ...(name && { name }) }),
  );
}

export const sign: Command = {
  summary: 'sign files',
  help: `Usage: headsign sign --key KEY [OPTION]... FILE...
       headsign sign --key KEY --manifest PATH [OPTION]... (FILE | DIRECTORY)...

Signs the content and the base name of each FILE, of any size, and writes FILE.sig. A FILE of - is
standard input. Without --force, only an empty file or a signature file of KEY is replaced.

  -k, --key KEY        the secret key: a path, - or env:NAME. A protected key's passphrase is read
                       from ${PASSPHRASE_VARIABLE}, or else from the terminal
  -c, --comment TEXT   text to sign with each FILE, which "headsign verify" prints
      --name NAME      the name to sign for a single FILE, in place of its base name
      --hash HASH      SHAKE256 (default) or SHA-512
  -o, --out PATH       the signature's path for a single FILE; - is standard output
      --manifest PATH  write each file's SHA-512 to PATH, as sha512sum does, and sign only PATH.
                       The operands must be inside the directory that contains PATH
      --raw            write the raw signature, for the C library; requires --out
  -f, --force          replace any existing file other than an input or a key file`,
  options: {
    key: { type: 'string', short: 'k' },
    comment: { type: 'string', short: 'c', allowEmpty: true },
    name: { type: 'string' },
    hash: { type: 'string' },
    out: { type: 'string', short: 'o' },
    manifest: { type: 'string' },
    raw: { type: 'boolean' },
    force: { type: 'boolean', short: 'f' },
  },
  async run(args) {
    const sources = getKeySources(args);
    const force = args.options.has('force');
    if (args.options.has('manifest')) {
      const manifest = getManifestOption(args, 'out');
      const operands = getFileOperands(args);
      const { hash, comment } = getSignatureOptions(args);
      return signManifest(await openTree(manifest), operands, sources[0]!, {
        hash,
        comment,
        force,
      });
    }
    const files = getSignedFiles(args, 'out');
    const options = getSignatureOptions(args);
    const inputPaths = [...getSourcePaths(sources), ...files.map(({ path }) => path)];
    rejectRepeatedStreams(inputPaths);
    using key = await readSecretKey(sources[0]!);
    if (options.isRaw) rejectHybrid('--raw', key.algorithm);
    const checkOverwrite = createOverwriteCheck({
      inputPaths,
      kid: await keyId(key.publicKey),
      force,
    });
    let status = EXIT_SUCCESS;
    for (const file of files) {
      const path = file.signaturePath;
      try {
        await checkFileOperand(file.path);
        await checkOverwrite(path);
        const content = await createSignature(key, file, options);
        // `path` may have changed while the input was read. If `path` is absent and `force` is
        // false, `overwrite` is false, so a file created after the second check is not replaced.
        const overwrite = force || pathExists(path);
        await checkOverwrite(path);
        await writeOutputs([{ path, content }], { overwrite });
        if (!isStandardStream(path, STANDARD_OUTPUT)) printLines(`${path}: written`);
      } catch (error) {
        printDiagnostic(describeError(error));
        status = EXIT_ERROR;
      }
    }
    return status;
  },
};
