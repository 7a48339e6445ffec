// Parses key files: one JWK, a JWK Set, a protected key or PEM. The import functions validate the
// keys.
import { HeadsignError } from '../errors.ts';
import type { JsonObject } from '../jose/encoding.ts';
import { parseJwe } from '../jose/jwe.ts';
import { getUsageMembers } from '../jose/jwk.ts';
import { isAlgorithmId, isKeyId } from '../jose/key-id.ts';
import { encodeBase64url } from '../keys/base64url.ts';
import { BEGIN_MARKER } from '../pem/armor.ts';
import { type DecodedPem, decodePem } from '../pem/decode.ts';
import type { HashName, JwkInput, PublicJwk, SecretJwk } from '../types.ts';
import { readSignatureMembers } from './signature-file.ts';
import {
  createMemberError,
  decodeFileText,
  type FileContent,
  FileFormatError,
  isCompactJose,
  parseFileObject,
} from './text.ts';

/** The key count limit of `importKeySet`, also enforced when a JWK Set is only listed. */
const MAX_KEY_COUNT = 10_000;

/**
 * A file's unauthenticated description of its key. A value that is unsafe to display is omitted.
 */
interface KeyLabels {
  algorithm: string | undefined;
  kid: string | undefined;
}

/**
 * `jwk` retains the file's `use` and `key_ops`, which the import functions enforce. A secret key in
 * PEM is not converted to a JWK, because it may omit the public key.
 */
export type KeyFile =
  | { kind: 'public'; jwk: PublicJwk }
  | { kind: 'secret'; jwk: SecretJwk }
  | ({ kind: 'pkcs8' } & Omit<DecodedPem, 'type'>)
  | { kind: 'set'; jwks: { keys: JwkInput[] } }
  | ({ kind: 'protected'; text: string; protection: 'passphrase' | 'CryptoKey' } & KeyLabels);

export type SecretKeyFile = KeyFile & { kind: 'secret' | 'pkcs8' | 'protected' };

/** The members of a signature file that are safe to display before verification. */
export interface SignatureSummary extends KeyLabels {
  kind: 'signature';
  algorithm: string;
  hash: HashName;
  hasName: boolean;
  hasComment: boolean;
  signatureBytes: number;
}

export function formatKeyFile(jwk: PublicJwk | SecretJwk): string {
  return `${JSON.stringify(jwk)}\n`;
}

function readProtectedKey(text: string, fileType: string): KeyFile {
  // Matches a JWS. A JWE truncated in its IV also has three parts, but the IV has 16 characters.
  if (/^[\w-]+\.[\w-]*\.[\w-]{17,}$/.test(text)) {
    throw new FileFormatError(`a token; expected a ${fileType}`);
  }
  const createError = (reason: string) => new FileFormatError(`a protected key that is ${reason}`);
  const { header, pbes2 } = parseJwe(text, createError);
  const { key_alg: algorithm, key_id: kid } = header;
  return {
    kind: 'protected',
    text,
    protection: pbes2 ? 'passphrase' : 'CryptoKey',
    algorithm: isAlgorithmId(algorithm) ? algorithm : undefined,
    kid: isKeyId(kid) ? kid : undefined,
  };
}

function readPemKey(text: string): KeyFile {
  try {
    const { algorithm, type, bytes } = decodePem(text);
    if (type === 'secret') return { kind: 'pkcs8', algorithm, bytes };
    return { kind: 'public', jwk: { kty: 'AKP', alg: algorithm, pub: encodeBase64url(bytes) } };
  } catch (error) {
    throw error instanceof HeadsignError ? new FileFormatError(error.message) : error;
  }
}

function readKeySetMembers(keys: unknown): KeyFile {
  if (!Array.isArray(keys)) throw createMemberError('keys', 'an array', keys);
  if (keys.length <= MAX_KEY_COUNT) return { kind: 'set', jwks: { keys: keys as JwkInput[] } };
  throw new FileFormatError(`its "keys" has ${keys.length} entries; the limit is ${MAX_KEY_COUNT}`);
}

function readKeyMembers(members: JsonObject): KeyFile {
  const { kty, alg, pub, priv, keys } = members;
  if (kty === undefined && keys !== undefined) return readKeySetMembers(keys);
  if (kty !== 'AKP') throw createMemberError('kty', '"AKP"', kty, 'not a headsign key; ');
  if (typeof alg !== 'string') throw createMemberError('alg', 'an algorithm id', alg);
  if (typeof pub !== 'string') throw createMemberError('pub', 'a string', pub);
  const jwk: PublicJwk = { kty, alg, pub, ...getUsageMembers(members) };
  if (priv == null) return { kind: 'public', jwk };
  if (typeof priv !== 'string') throw createMemberError('priv', 'a string', priv);
  return { kind: 'secret', jwk: { ...jwk, priv } };
}

function summarizeSignature(members: JsonObject): SignatureSummary {
  const { algorithm, hash, kid, name, comment, signature } = readSignatureMembers(members);
  return {
    kind: 'signature',
    algorithm,
    kid: isKeyId(kid) ? kid : undefined,
    hash,
    hasName: name !== undefined,
    hasComment: comment !== undefined,
    signatureBytes: signature.length,
  };
}

function parseFile<Signature>(
  content: FileContent,
  fileType: string,
  readSignature: (members: JsonObject) => Signature,
): KeyFile | Signature {
  const text = decodeFileText(content, fileType);
  if (!text.startsWith('{') && text.includes(BEGIN_MARKER)) return readPemKey(text);
  if (isCompactJose(text)) return readProtectedKey(text, fileType);
  const members = parseFileObject(text, fileType);
  const isSignature = members.kty === undefined && members.sig !== undefined;
  return isSignature ? readSignature(members) : readKeyMembers(members);
}

/**
 * Parses `content` as a key file or a signature file. The result's `kind` identifies the file type.
 * @throws {@link FileFormatError} if `content` is malformed.
 */
export function identifyFile(content: FileContent): KeyFile | SignatureSummary {
  return parseFile(content, 'key or signature file', summarizeSignature);
}

/** Parses `content` as a key file of any kind. */
export function identifyKeyFile(content: FileContent): KeyFile {
  return parseFile(content, 'key file', () => {
    throw new FileFormatError('a signature file; expected a key file');
  });
}

/** Parses `content` as a public key or a JWK Set. */
export function parseVerifyingKeys(content: FileContent): KeyFile & { kind: 'public' | 'set' } {
  const file = identifyKeyFile(content);
  if (file.kind === 'public' || file.kind === 'set') return file;
  throw new FileFormatError('a secret key; expected a public key (.pub file)');
}

/** Parses `content` as a secret key, protected or unprotected. */
export function parseSigningKey(content: FileContent): SecretKeyFile {
  const file = identifyKeyFile(content);
  if (file.kind !== 'public' && file.kind !== 'set') return file;
  const received = file.kind === 'set' ? 'a JWK Set' : 'a public key';
  throw new FileFormatError(`${received}; expected a secret key (.key file)`);
}
