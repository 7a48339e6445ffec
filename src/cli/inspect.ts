import { identifyFile } from '../files/index.ts';
import { computeThumbprint, isAlgorithmId } from '../jose/key-id.ts';
import { findAlgorithm } from './algorithms.ts';
import { type Command, getFileOperands } from './command.ts';
import { describeError, withFileContext } from './errors.ts';
import { EXIT_ERROR, EXIT_SUCCESS } from './exit-status.ts';
import { rejectRepeatedStreams } from './input.ts';
import { getSourcePaths, importPkcs8File, parseKeySource, readKeySource } from './keys.ts';
import { printDiagnostic, printLines } from './terminal.ts';

/** Bounds the output size: each unusable entry prints a line, but may be only 2 bytes of input. */
const MAX_LISTED_UNUSABLE_ENTRIES = 10;

type Description = [title: string, ...details: string[]];

const formatDescription = (label: string, [title, ...details]: Description) => [
  `${label}: ${title}`,
  ...details.map((line) => `  ${line}`),
];

function formatKeyDetails(algorithm: string | undefined, kid: string | undefined): string[] {
  const note = algorithm === undefined || findAlgorithm(algorithm) ? '' : ' (unsupported)';
  return [`algorithm: ${algorithm ?? 'not stated'}${note}`, `key id: ${kid ?? 'not stated'}`];
}

async function describeJwk(jwk: unknown): Promise<Description> {
  const { kty, alg, pub, priv } = Object(jwk) as Record<string, unknown>;
  if (kty !== 'AKP') return ['a key of another type'];
  if (!isAlgorithmId(alg) || typeof pub !== 'string') return ['a malformed key'];
  const title = priv == null ? 'public key' : 'secret key, not protected';
  return [title, ...formatKeyDetails(alg, await computeThumbprint({ kty, alg, pub }))];
}

async function describeKeySet(jwks: readonly unknown[]): Promise<Description> {
  const description: Description = ['key set'];
  let unusableCount = 0;
  for (const [index, jwk] of jwks.entries()) {
    const entry = await describeJwk(jwk);
    const isUnusable = entry.length === 1;
    if (isUnusable && ++unusableCount > MAX_LISTED_UNUSABLE_ENTRIES) continue;
    description.push(...formatDescription(`key ${index + 1}`, entry));
  }
  const omittedCount = unusableCount - MAX_LISTED_UNUSABLE_ENTRIES;
  if (omittedCount > 0) description.push(`and ${omittedCount} more, malformed or of another type`);
  return description;
}

async function describeFile(file: ReturnType<typeof identifyFile>): Promise<Description> {
  switch (file.kind) {
    case 'public':
    case 'secret':
      return describeJwk(file.jwk);
    case 'pkcs8': {
      using secretKey = await importPkcs8File(file);
      return await describeJwk(secretKey.toJwk());
    }
    case 'protected':
      return [
        file.protection === 'passphrase'
          ? 'secret key, protected by a passphrase'
          : 'secret key, encrypted under a CryptoKey',
        ...formatKeyDetails(file.algorithm, file.kid),
      ];
    case 'set':
      return describeKeySet(file.jwks.keys);
    case 'signature':
      return [
        'signature, not verified',
        ...formatKeyDetails(file.algorithm, file.kid),
        `hash: ${file.hash}`,
        `name: ${file.hasName ? 'yes; "headsign verify" compares it' : 'none'}`,
        `comment: ${file.hasComment ? 'yes; "headsign verify" shows it' : 'none'}`,
      ];
  }
}

export const inspect: Command = {
  summary: 'describe key files and signature files',
  help: `Usage: headsign inspect FILE...

Prints the type, algorithm and key id of each FILE. It requires no passphrase, prints no secret and
verifies nothing. A FILE may also be - or env:NAME.`,
  options: {},
  async run(args) {
    const sources = getFileOperands(args).map(parseKeySource);
    rejectRepeatedStreams(getSourcePaths(sources));
    let status = EXIT_SUCCESS;
    for (const source of sources) {
      try {
        const file = await readKeySource(source, identifyFile);
        const description = await withFileContext(source.name, () => describeFile(file));
        for (const line of formatDescription(source.name, description)) printLines(line);
      } catch (error) {
        printDiagnostic(describeError(error));
        status = EXIT_ERROR;
      }
    }
    return status;
  },
};
