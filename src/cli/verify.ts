import { type Arguments, type Command, rejectConflictingOptions } from './command.ts';
import { UsageError } from './errors.ts';
import { combineStatuses } from './exit-status.ts';
import { rejectRepeatedStreams } from './input.ts';
import { getKeySources, getSourcePaths, type KeySource, readTrustedKeys } from './keys.ts';
import { openTree } from './manifest-tree.ts';
import { pathExists } from './paths.ts';
import { getManifestOption, getSignedFiles, type SignedFile } from './signed-files.ts';
import { printDiagnostic, printLines } from './terminal.ts';
import { verifyManifest } from './verify-manifest.ts';
import { verifyRawSignature } from './verify-raw.ts';
import { createErrorResult, type FileResult } from './verify-result.ts';
import { verifySignedFile } from './verify-signature.ts';

function getOperandHint({ path, signaturePath }: SignedFile): string {
  const isSignatureOperand =
    path.endsWith('.sig') && pathExists(path) && !pathExists(signaturePath);
  return isSignatureOperand ? ' (pass the signed file, not its signature)' : '';
}

async function* verifyFiles(args: Arguments, sources: KeySource[]): AsyncIterable<FileResult> {
  const isRaw = args.options.has('raw');
  if (isRaw && !args.options.has('signature')) throw new UsageError('--raw requires --signature');
  rejectConflictingOptions(args, 'raw', 'name');
  const files = getSignedFiles(args, 'signature');
  const paths = files.flatMap(({ path, signaturePath }) => [path, signaturePath]);
  rejectRepeatedStreams([...getSourcePaths(sources), ...paths]);
  const trustedKeys = await readTrustedKeys(sources);
  for (const file of files) {
    yield await (isRaw ? verifyRawSignature : verifySignedFile)(file, trustedKeys).catch(
      (error: unknown) => createErrorResult(file.path, error, getOperandHint(file)),
    );
  }
}

async function verifyTree(args: Arguments, sources: KeySource[]): Promise<FileResult[]> {
  const manifest = getManifestOption(args, 'signature');
  rejectRepeatedStreams(getSourcePaths(sources));
  const trustedKeys = await readTrustedKeys(sources);
  try {
    return await verifyManifest(await openTree(manifest), args.operands, trustedKeys);
  } catch (error) {
    return [createErrorResult(manifest.path, error, getOperandHint(manifest))];
  }
}

export const verify: Command = {
  summary: 'verify files against their signatures',
  help: `Usage: headsign verify --key KEY... [--signature PATH] [--name NAME] [--json] FILE...
       headsign verify --key KEY... --manifest PATH [--json] [FILE | DIRECTORY]...
       headsign verify --key KEY... --raw --signature PATH [--json] FILE

Verifies the content and the base name of each FILE against FILE.sig. A FILE of - is standard input.
With --manifest, verifies PATH.sig and then every listed file. Given operands, it checks only those,
and each file in them must be listed: pass the DIRECTORY to detect added files.

  -k, --key KEY          a trusted public key or JWK Set: a path, -, env:NAME or its JSON or PEM text.
                         Repeat the option to trust several
  -s, --signature PATH   the signature's path for a single FILE
      --name NAME        the expected signed name of a single FILE, in place of its base name
      --manifest PATH    a manifest from "sign --manifest", or a signed output of sha512sum
      --raw              verify a signature from "sign --raw"; requires --signature
      --json             print an array of { file, valid, kid?, name?, comment?, reason? }

Exit status: 0 if all signatures are valid; 1 if one is invalid, is for another name or was made by
an unknown key, or if a manifest's file is changed, missing or unlisted; 2 for any other error.`,
  options: {
    key: { type: 'string', short: 'k', multiple: true },
    signature: { type: 'string', short: 's' },
    name: { type: 'string' },
    manifest: { type: 'string' },
    raw: { type: 'boolean' },
    json: { type: 'boolean' },
  },
  async run(args) {
    const sources = getKeySources(args);
    const results: FileResult[] = [];
    const hasManifest = args.options.has('manifest');
    for await (const result of hasManifest
      ? await verifyTree(args, sources)
      : verifyFiles(args, sources)) {
      if (result.diagnostic) printDiagnostic(result.diagnostic);
      if (!args.options.has('json') && result.lines.length > 0) printLines(...result.lines);
      results.push(result);
    }
    if (args.options.has('json')) printLines(JSON.stringify(results.map(({ json }) => json)));
    return combineStatuses(results.map(({ status }) => status));
  },
};
