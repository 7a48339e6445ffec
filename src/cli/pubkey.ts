import type { PublicKey } from '../entries/index.ts';
import { exportKeySet, keyId } from '../entries/jose.ts';
import { encodePem } from '../entries/pem.ts';
import { formatKeyFile } from '../files/index.ts';
import { rejectHybrid } from './algorithms.ts';
import { type Command, rejectOperands } from './command.ts';
import { createValueError, UsageError } from './errors.ts';
import { EXIT_SUCCESS } from './exit-status.ts';
import { rejectRepeatedStreams } from './input.ts';
import { getKeySources, getSourcePaths, readPublicKeys } from './keys.ts';
import { writeOutputs } from './output.ts';

const BYTES_PER_LINE = 12;

async function formatCHeader(key: PublicKey): Promise<string> {
  rejectHybrid('--format c', key.algorithm);
  const literals = Array.from(key.toBytes(), (byte) => `0x${byte.toString(16).padStart(2, '0')},`);
  let rows = '';
  for (let i = 0; i < literals.length; i += BYTES_PER_LINE) {
    rows += `    ${literals.slice(i, i + BYTES_PER_LINE).join(' ')}\n`;
  }
  return `/* A headsign public key. Its key id is ${await keyId(key)}. */
#include <stdint.h>

static const char headsign_key_algorithm[] = "${key.algorithm}";
static const uint8_t headsign_key_bytes[${literals.length}] = {
${rows}};
`;
}

function requireSingleKey(keys: PublicKey[]): PublicKey {
  if (keys.length === 1) return keys[0]!;
  throw new UsageError(`expected one key; received ${keys.length}, which requires --format jwks`);
}

type Formatter = (keys: PublicKey[]) => string | Uint8Array | Promise<string>;

const formatters = new Map<string, Formatter>([
  ['jwk', (keys) => formatKeyFile(requireSingleKey(keys).toJwk())],
  ['jwks', async (keys) => `${JSON.stringify(await exportKeySet(keys))}\n`],
  ['pem', (keys) => encodePem(requireSingleKey(keys))],
  ['raw', (keys) => requireSingleKey(keys).toBytes()],
  ['c', (keys) => formatCHeader(requireSingleKey(keys))],
]);

export const pubkey: Command = {
  summary: 'print the public key of a key file',
  help: `Usage: headsign pubkey --key KEY... [--format FORMAT]

Prints the public key of a secret, protected or public key file.

  -k, --key KEY         a path, -, env:NAME or the JSON or PEM text of a public key
      --format FORMAT   jwk    the format of NAME.pub (default)
                        jwks   one JWK Set of all the keys
                        pem    SPKI for OpenSSL, of a non-hybrid MQOM or FAEST key
                        raw    the raw bytes
                        c      a header for the C library`,
  options: { key: { type: 'string', short: 'k', multiple: true }, format: { type: 'string' } },
  async run(args) {
    rejectOperands(args, 'pass each key as --key KEY');
    const formatName = args.options.get('format') ?? 'jwk';
    const formatKeys = formatters.get(formatName);
    if (!formatKeys) {
      throw createValueError('--format', `one of ${[...formatters.keys()].join(', ')}`, formatName);
    }
    const sources = getKeySources(args);
    rejectRepeatedStreams(getSourcePaths(sources));
    const content = await formatKeys((await readPublicKeys(sources)).map(({ key }) => key));
    await writeOutputs([{ path: '-', content }], { overwrite: false });
    return EXIT_SUCCESS;
  },
};
