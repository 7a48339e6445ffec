import { createSignature, isSignatureError } from 'http-message-sig';
import { getRandomBytes } from '../engine/random.ts';
import { checkSecretKey, type PoolOption, readPool } from '../jose/arguments.ts';
import { keyId } from '../jose/key-id.ts';
import { createArgumentError, createTypeError, readOptions } from '../keys/arguments.ts';
import { encodeBase64url } from '../keys/base64url.ts';
import type { SecretKey } from '../types.ts';
import { checkContentDigest, parseContentDigest } from './body.ts';
import {
  checkRequest,
  describeRequest,
  getRequiredComponents,
  isBodilessMethod,
} from './components.ts';
import { computeDigest } from './digest.ts';
import { encodeByteSequence, formatMembers, getKeyIdHint, splitMembers } from './fields.ts';

export interface SignRequestOptions extends PoolOption {
  /**
   * Header names or derived components, such as `'@scheme'`, to cover in addition to the required
   * components.
   */
  components?: readonly string[] | undefined;
}

function readComponents(value: unknown = []): string[] {
  if (Array.isArray(value) && value.every((name) => typeof name === 'string')) {
    return value.map((name) => name.toLowerCase());
  }
  throw createTypeError('components', 'an array of strings', value);
}

/**
 * Removes the signatures of the key `keyid` from `headers`, so that a retried request is signed only
 * once, and returns an unused signature label.
 */
function reserveLabel(headers: Headers, keyid: string): string {
  const labels = splitMembers(headers.get('signature-input'))
    .filter((member) => getKeyIdHint(member) !== keyid)
    .map(({ name }) => name);
  for (const field of ['signature', 'signature-input']) {
    const members = splitMembers(headers.get(field)).filter(({ name }) => labels.includes(name));
    if (members.length > 0) headers.set(field, formatMembers(members));
    else headers.delete(field);
  }
  let index = 1;
  while (labels.includes(`sig${index}`)) index++;
  return `sig${index}`;
}

/**
 * Resolves to a copy of `request` with Content-Digest, Signature-Input and Signature headers. The
 * signature covers the method, the URL without its scheme, the body, and Content-Type,
 * Content-Encoding and Authorization. The signature includes a nonce, so each retry requires a new
 * `signRequest` call.
 * @throws `HeadsignError`: `INVALID_ARGUMENT`; `INVALID_SIGNATURE` if `request` has another key's
 * signature and a Content-Digest of another body; `WEBCRYPTO_UNAVAILABLE`; and the errors of
 * `SecretKey.sign`.
 * @example
 * ```ts
 * const request = new Request('https://api.example/orders', { method: 'POST', body });
 * const response = await fetch(await signRequest(secretKey, request));
 * ```
 */
export async function signRequest(
  secretKey: SecretKey,
  request: Request,
  options?: SignRequestOptions,
): Promise<Request> {
  checkSecretKey(secretKey);
  checkRequest(request);
  const parsed = readOptions(options, ['components', 'pool']);
  const pool = readPool(parsed.pool);
  const components = [
    ...new Set([...getRequiredComponents(request), ...readComponents(parsed.components)]),
  ];
  const headers = new Headers(request.headers);
  const body = new Uint8Array(await request.clone().arrayBuffer());
  const keyid = await keyId(secretKey.publicKey);
  const label = reserveLabel(headers, keyid);
  if (headers.has('signature') && headers.has('content-digest')) {
    // The existing Content-Digest is preserved, because another key's signature may cover it.
    await checkContentDigest(parseContentDigest(headers.get('content-digest')), body);
  } else {
    const digest = await computeDigest('sha-512', body);
    headers.set('content-digest', `sha-512=${encodeByteSequence(digest)}`);
  }

  const covered = [...headers].filter(([name]) => components.includes(name));
  const nonce = encodeBase64url(getRandomBytes().subarray(0, 16));
  const fields = await createSignature(describeRequest(request, covered), {
    label,
    components,
    parameters: { created: Math.floor(Date.now() / 1000), keyid, nonce },
    signer: {
      algorithm: secretKey.algorithm,
      sign: (base) => (pool ? pool.sign(secretKey, base) : secretKey.sign(base)),
    },
  }).catch((error: unknown) => {
    if (!isSignatureError(error)) throw error;
    throw createArgumentError(`The request cannot be signed: ${error.message}`, error);
  });
  headers.append('signature-input', fields.signatureInput);
  headers.append('signature', fields.signature);
  return new Request(request, { headers, body: isBodilessMethod(request) ? null : body });
}
