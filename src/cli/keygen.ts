import { type AlgorithmId, generateKeyPair, type SecretKey } from '../entries/index.ts';
import { encryptKey } from '../entries/jose.ts';
import { formatKeyFile } from '../files/index.ts';
import { SHORT_LIST } from '../short-list.ts';
import {
  DEFAULT_ALGORITHM,
  findAlgorithm,
  getFamilyAlgorithms,
  printCautions,
} from './algorithms.ts';
import {
  type Arguments,
  type Command,
  getRequiredOption,
  rejectConflictingOptions,
  rejectOperands,
} from './command.ts';
import { createValueError, UsageError } from './errors.ts';
import { EXIT_SUCCESS } from './exit-status.ts';
import { resolveOutputs, writeOutputs } from './output.ts';
import { addPassphraseOrigin, readNewPassphrase } from './passphrase.ts';
import { PASSPHRASE_VARIABLE } from './secrets.ts';
import { printLines } from './terminal.ts';

/**
 * Throws `UsageError` if `name` is a family. The library's error would suggest the nearest
 * algorithm id, which is rarely in `SHORT_LIST`.
 */
function rejectFamilyName(name: string): void {
  const family = getFamilyAlgorithms(name.replace(/\+ed25519$/i, ''))[0]?.family;
  if (!family) return;
  const recommended = SHORT_LIST.find(({ id }) => findAlgorithm(id)!.family === family);
  const suggestion = recommended ? `${recommended.id} or another id` : 'an id';
  throw new UsageError(
    `--algorithm must be an id; received the family ${family}; use ${suggestion} of "headsign list ${family}"`,
  );
}

function getOutputPrefix(args: Arguments): string {
  rejectOperands(args, 'pass the name as --out NAME');
  const prefix = getRequiredOption(args, 'out');
  if (prefix === '-' || /[\\/]$/.test(prefix)) {
    throw createValueError('--out', 'a file name to which .key and .pub are appended', prefix);
  }
  return prefix;
}

async function formatEncryptedKeyFile(secretKey: SecretKey, path: string): Promise<string> {
  const passphrase = await readNewPassphrase(path);
  try {
    return `${await encryptKey(secretKey, passphrase)}\n`;
  } catch (error) {
    throw addPassphraseOrigin(error);
  }
}

export const keygen: Command = {
  summary: 'generate a key pair',
  help: `Usage: headsign keygen [--algorithm ID] [--no-encrypt] [--force] --out NAME

Writes the secret key to NAME.key, which only its owner can read, and the public key to NAME.pub.

  -o, --out NAME       the path of both files, without the extension
  -a, --algorithm ID   an id of "headsign list" (default: ${DEFAULT_ALGORITHM}).
                       For production use, choose a hybrid, ID+ed25519, which is never
                       easier to forge than Ed25519
  -e, --encrypt        encrypt NAME.key (default). The passphrase is read from
                       ${PASSPHRASE_VARIABLE}, or else from the terminal
      --no-encrypt     write NAME.key in plaintext
  -f, --force          replace existing files`,
  options: {
    out: { type: 'string', short: 'o' },
    algorithm: { type: 'string', short: 'a' },
    encrypt: { type: 'boolean', short: 'e' },
    'no-encrypt': { type: 'boolean' },
    force: { type: 'boolean', short: 'f' },
  },
  async run(args) {
    const prefix = getOutputPrefix(args);
    rejectConflictingOptions(args, 'encrypt', 'no-encrypt');
    const id = args.options.get('algorithm') ?? DEFAULT_ALGORITHM;
    rejectFamilyName(id);
    const [secretPath, publicPath] = [`${prefix}.key`, `${prefix}.pub`];
    const writeOptions = { overwrite: args.options.has('force') };
    using secretKey = (await generateKeyPair(id as AlgorithmId)).secretKey;
    await resolveOutputs([secretPath, publicPath], writeOptions);
    printCautions([findAlgorithm(id)!]);
    const secretText = args.options.has('no-encrypt')
      ? formatKeyFile(secretKey.toJwk())
      : await formatEncryptedKeyFile(secretKey, secretPath);
    await writeOutputs(
      [
        { path: secretPath, content: secretText, mode: 0o600 },
        { path: publicPath, content: formatKeyFile(secretKey.publicKey.toJwk()) },
      ],
      writeOptions,
    );
    printLines(`${secretPath}: secret key of ${id}`, `${publicPath}: public key`);
    return EXIT_SUCCESS;
  },
};
