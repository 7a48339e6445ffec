// Loads the value of `--key`: a path, `-`, `env:NAME`, or the text of a public key or JWK Set.
import {
  importKeySet,
  importPublicKey,
  importSecretKey,
  type PublicKey,
  type SecretKey,
} from '../entries/index.ts';
import { decryptKey } from '../entries/jose.ts';
import {
  identifyKeyFile,
  type KeyFile,
  MAX_FILE_BYTES,
  parseSigningKey,
  parseVerifyingKeys,
  type SecretKeyFile,
} from '../files/index.ts';
import { type Arguments, getRequiredOption } from './command.ts';
import { UsageError, withFileContext } from './errors.ts';
import { readBoundedFile } from './input.ts';
import { addPassphraseOrigin, readPassphrase } from './passphrase.ts';
import { pathExists } from './paths.ts';
import { containsEncodedSecret, redactSecret } from './secrets.ts';

/** `name` identifies the source in messages. */
export type KeySource = { name: string } & ({ path: string } | { text: string });

export interface LoadedKey {
  key: PublicKey;
  sourceName: string;
  isFromSet: boolean;
}

export function parseKeySource(argument: string): KeySource {
  const variable = /^env:(.*)$/s.exec(argument)?.[1];
  const isJson = argument.includes('{') && /\bkty\b|"keys"/.test(argument);
  const isInline = isJson || argument.includes('-----BEGIN');
  if (variable === undefined && !isInline) return { name: argument, path: argument };
  // Preferring the file would let anyone who can write to the working directory substitute the key.
  if (pathExists(argument)) {
    throw new UsageError(
      `${argument} is also a file in the working directory; prefix it with ./ to use the file`,
    );
  }
  if (variable === undefined) return { name: 'the inline key', text: argument };
  const text = Object.hasOwn(process.env, variable) ? process.env[variable] : undefined;
  if (text !== undefined) return { name: argument, text };
  throw new Error(`env:${redactSecret(variable)}: the environment variable is not set`);
}

export function getKeySources(args: Arguments): KeySource[] {
  getRequiredOption(args, 'key');
  return args.values.get('key')!.map(parseKeySource);
}

export const getSourcePaths = (sources: readonly KeySource[]) =>
  sources.flatMap((source) => ('path' in source ? [source.path] : []));

export function readKeySource<T>(source: KeySource, parse: (content: Uint8Array | string) => T) {
  return 'path' in source
    ? readBoundedFile(source.path, MAX_FILE_BYTES, parse)
    : withFileContext(source.name, () => parse(source.text));
}

async function decryptKeyFile(
  sourceName: string,
  { text, protection }: KeyFile & { kind: 'protected' },
) {
  if (protection === 'CryptoKey') {
    throw new Error(
      'the key is encrypted under a CryptoKey; the command line supports only a passphrase, so re-encrypt it with decryptKey and encryptKey',
    );
  }
  const passphrase = await readPassphrase(sourceName);
  try {
    return await decryptKey(text, passphrase);
  } catch (error) {
    throw addPassphraseOrigin(error);
  }
}

export const importPkcs8File = ({ algorithm, bytes }: KeyFile & { kind: 'pkcs8' }) =>
  importSecretKey(algorithm, bytes).finally(() => bytes.fill(0));

async function importSecretKeyFile(sourceName: string, file: SecretKeyFile): Promise<SecretKey> {
  const key = await (file.kind === 'pkcs8'
    ? importPkcs8File(file)
    : importSecretKey(file.kind === 'secret' ? file.jwk : await decryptKeyFile(sourceName, file)));
  // A secret passed as `--comment`, `--name` or an output path would be published.
  if (containsEncodedSecret(process.argv, key)) {
    key.destroy();
    throw new Error('an argument contains the secret of this key; remove that argument');
  }
  return key;
}

async function importPublicKeys(sourceName: string, file: KeyFile): Promise<PublicKey[]> {
  if (file.kind === 'public') return [await importPublicKey(file.jwk)];
  if (file.kind === 'set') {
    const keys = await importKeySet(file.jwks);
    if (keys.length > 0) return keys;
    throw new Error('the JWK Set has no verification key for an algorithm of "headsign list"');
  }
  using secretKey = await importSecretKeyFile(sourceName, file);
  return [secretKey.publicKey];
}

export async function readSecretKey(source: KeySource): Promise<SecretKey> {
  const file = await readKeySource(source, parseSigningKey);
  return withFileContext(source.name, () => importSecretKeyFile(source.name, file));
}

/** Loads the public keys of `sources`. The default `parse` also accepts a secret key file. */
export async function readPublicKeys(sources: KeySource[], parse = identifyKeyFile) {
  const loadedKeys: LoadedKey[] = [];
  for (const source of sources) {
    const sourceName = source.name;
    const file = await readKeySource(source, parse);
    for (const key of await withFileContext(sourceName, () => importPublicKeys(sourceName, file))) {
      loadedKeys.push({ key, sourceName, isFromSet: file.kind === 'set' });
    }
  }
  return loadedKeys;
}

/** Like `readPublicKeys`, but rejects a secret key file: verification requires no secret. */
export const readTrustedKeys = (sources: KeySource[]) =>
  readPublicKeys(sources, parseVerifyingKeys);
