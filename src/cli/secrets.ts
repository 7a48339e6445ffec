// Detects secrets that were passed as arguments by mistake, and redacts them in messages.
import { dirname } from 'node:path';
import type { SecretKey } from '../entries/index.ts';
import { encodeSecretBase64 } from '../keys/secret-base64.ts';
import { pathExists } from './paths.ts';

export const PASSPHRASE_VARIABLE = 'HEADSIGN_PASSPHRASE';

/**
 * Matches a JWK's `priv` member, even after a shell has removed its quotes or split it at spaces.
 */
const SECRET_MEMBER = /\bpriv[\\"' ]{0,8}:[\\"'\s]{0,8}[\w-]{16}/;
const PROTECTED_KEY = /\beyJ[\w-]{20,2000}(\.[\w-]{16,}){4}/;
const SECRET_PEM = /PRIVATE\s+KEY-----(\s|\\[rn]){0,80}[A-Za-z0-9+/]{16}/;
const MAX_PATH_LENGTH = 4096;

/** Whether `args` contain the text of a secret key file, encrypted or not. */
export function containsSecretKeyFile(args: readonly string[]): boolean {
  const commandLine = args.filter((arg) => !pathExists(arg)).join(' ');
  return [SECRET_MEMBER, PROTECTED_KEY, SECRET_PEM].some((pattern) => pattern.test(commandLine));
}

/**
 * Whether `args` contain the bytes of `key` in base64 or base64url, such as a JWK's `priv` or a PEM
 * body, even if the text is line-wrapped or split across arguments.
 */
export function containsEncodedSecret(args: readonly string[], key: SecretKey): boolean {
  const text = args
    .join('')
    .replace(/\s|\\[rn]/g, '')
    .replaceAll('+', '-')
    .replaceAll('/', '_');
  const bytes = key.toBytes();
  // In a longer encoding, such as PKCS#8, the key may start at any offset in a 3-byte group.
  const isFound = [0, 1, 2].some((start) => {
    const end = bytes.length - ((bytes.length - start) % 3);
    return text.includes(encodeSecretBase64(bytes.subarray(start, end)));
  });
  bytes.fill(0);
  return isFound;
}

/** The shortest secret key has 32 bytes: 43 characters of base64, or 64 of hex. */
const mayContainEncodedKey = (text: string) =>
  /[0-9a-f]{64}/i.test(text) ||
  [/[\w-]{40,}/g, /[A-Za-z0-9+/]{40,}/g]
    .flatMap((pattern) => text.match(pattern) ?? [])
    .some((match) => /[a-z]/.test(match) && /[A-Z]/.test(match));

function mayBeSecret(text: string): boolean {
  if (pathExists(text) || pathExists(text.replace(/\.sig$/, ''))) return false;
  if (text.length > MAX_PATH_LENGTH || text === process.env[PASSPHRASE_VARIABLE]) return true;
  let directory = text;
  while (!pathExists(directory) && dirname(directory) !== directory) directory = dirname(directory);
  return mayContainEncodedKey(directory.length > 1 ? text.slice(directory.length) : text);
}

/** Must be applied to every argument that a message quotes. An existing path is never redacted. */
export const redactSecret = (argument: string) =>
  mayBeSecret(argument) ? '[not shown: it may be a secret]' : argument;
