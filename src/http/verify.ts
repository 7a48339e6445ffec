import type { SignatureParameters } from 'http-message-sig';
import { concatBytes, encodeAscii } from '../engine/bytes.ts';
import { type PoolOption, readPool, readSeconds } from '../jose/arguments.ts';
import { type Keys, readKeys } from '../jose/key-selection.ts';
import { createTypeError, readOptions } from '../keys/arguments.ts';
import { encodeBase64url } from '../keys/base64url.ts';
import type { PublicKey } from '../types.ts';
import { checkBodyLength, checkContentDigest, parseContentDigest, readBody } from './body.ts';
import {
  checkRequest,
  getRequiredComponents,
  isBodilessMethod,
  URL_COMPONENTS,
} from './components.ts';
import { computeDigest } from './digest.ts';
import { createMalformedError, createRequestError } from './errors.ts';
import type { ReplayStore } from './replay-store.ts';
import { parseSignature, selectSignatures, type TrustedMember } from './signature.ts';

export interface VerifyRequestOptions extends PoolOption {
  /**
   * Records accepted requests, so that each request is accepted only once. `null` accepts replays.
   */
  replayStore: ReplayStore | null;
  /**
   * The maximum absolute difference, in seconds, between `created` and the current time.
   * @defaultValue 300
   */
  maxAge?: number | undefined;
  /** The maximum length of the request body, in bytes. @defaultValue 1,048,576 */
  maxBodyBytes?: number | undefined;
}

export interface VerifiedRequest<Key extends PublicKey = PublicKey> {
  /** The trusted key that verified the signature. */
  key: Key;
  /** A copy of the request with only the covered headers and the verified body. */
  request: Request;
}

function readVerifyOptions(options: unknown) {
  const parsed = readOptions(options, ['replayStore', 'maxAge', 'maxBodyBytes', 'pool']);
  const { maxAge = 300, maxBodyBytes = 1 << 20 } = parsed;
  const replayStore = parsed.replayStore as ReplayStore | null;
  if (replayStore !== null && typeof replayStore?.addIfAbsent !== 'function') {
    throw createTypeError('replayStore', 'a ReplayStore, or null to accept replays', replayStore);
  }
  if (typeof maxBodyBytes !== 'number' || !Number.isSafeInteger(maxBodyBytes) || maxBodyBytes < 0) {
    throw createTypeError('maxBodyBytes', 'an integer, 0 or more', maxBodyBytes);
  }
  return {
    replayStore,
    maxAge: readSeconds(maxAge, 'maxAge'),
    maxBodyBytes,
    pool: readPool(parsed.pool),
  };
}

function checkCoverage(request: Request, components: string[]): void {
  const covered = [...components, ...(components.includes('@target-uri') ? URL_COMPONENTS : [])];
  const isEmpty = !request.body || request.headers.get('content-length') === '0';
  if (isEmpty && isBodilessMethod(request)) covered.push('content-digest');
  const missing = getRequiredComponents(request).filter((name) => !covered.includes(name));
  if (missing.length > 0) {
    throw createRequestError('INVALID_SIGNATURE', `The signature must cover ${missing.join(', ')}`);
  }
}

/**
 * Returns the expiry as a Unix time in seconds: the minimum of `created + maxAge` and `expires`.
 * Throws `REQUEST_EXPIRED` if the current time is before `created - maxAge` or after the expiry,
 * and `INVALID_SIGNATURE` if `created` is missing.
 */
function checkTime({ created, expires = Infinity }: SignatureParameters, maxAge: number): number {
  if (created === undefined) {
    throw createRequestError('INVALID_SIGNATURE', 'The signature must have the parameter created');
  }
  const now = Date.now() / 1000;
  const expiresAt = Math.min(created + maxAge, expires);
  if (created - maxAge <= now && now <= expiresAt) return expiresAt;
  throw createRequestError(
    'REQUEST_EXPIRED',
    `The signature is valid from ${created - maxAge} to ${expiresAt}; the current time is ${now}`,
  );
}

/**
 * Hashes `keyid` and `base`. The signature is excluded, because one `base` may have several valid
 * signatures.
 */
async function computeReplayId(keyid: string, base: Uint8Array): Promise<string> {
  return encodeBase64url(await computeDigest('sha-256', concatBytes(encodeAscii(keyid), base)));
}

async function recordRequest(store: ReplayStore, id: string, expiresAt: number): Promise<void> {
  const wasAbsent: unknown = await store.addIfAbsent(id, expiresAt);
  if (wasAbsent === true) return;
  if (wasAbsent !== false)
    throw createTypeError('The result of addIfAbsent', 'a boolean', wasAbsent);
  throw createRequestError('REQUEST_REPLAYED', 'The request is a replay: its id is in replayStore');
}

/** Verifies the signature `member` of `request`, without reading the body. */
async function verifyMember<Key extends PublicKey>(
  request: Request,
  member: TrustedMember<Key>,
  { replayStore, maxAge, pool }: ReturnType<typeof readVerifyOptions>,
) {
  const { key, keyid } = member;
  const { base, signature, components, parameters } = await parseSignature(request, member);
  if (parameters.keyid !== keyid) {
    throw createMalformedError('The parameter keyid must occur only once in a signature');
  }
  checkCoverage(request, components);
  const expiresAt = checkTime(parameters, maxAge);
  // WebCrypto may compute `replayId` on another thread during the verification.
  const input = { message: base, signature };
  const [replayId, isValid] = await Promise.all([
    replayStore ? computeReplayId(keyid, base) : '',
    pool ? pool.verify(key, input) : key.verify(input),
  ]);
  if (isValid) return { key, components, parameters, replayId, expiresAt };
  throw createRequestError('INVALID_SIGNATURE', `The signature is invalid for keyid ${keyid}`);
}

/**
 * Verifies the signature of `request` (RFC 9421), then reads its body and checks it against
 * Content-Digest (RFC 9530), and finally records the request in `replayStore`. Use only the resolved
 * request, because the argument `request` may have unsigned headers.
 * @throws `HeadsignError`: `INVALID_ARGUMENT` for a malformed request or on misuse, `UNKNOWN_KEY`,
 * `INVALID_SIGNATURE`, `REQUEST_EXPIRED`, `REQUEST_REPLAYED`, `MESSAGE_TOO_LARGE`. An error of a key
 * resolver or of `replayStore` is rethrown.
 * @example
 * ```ts
 * const { key, request } = await verifyRequest(keys, incoming, { replayStore });
 * const order = await request.json();
 * ```
 */
export async function verifyRequest<Key extends PublicKey>(
  keys: Keys<Key>,
  request: Request,
  options: VerifyRequestOptions,
): Promise<VerifiedRequest<Key>> {
  const trustedKeys = readKeys(keys);
  checkRequest(request);
  const settings = readVerifyOptions(options);
  const { replayStore, maxAge, maxBodyBytes } = settings;
  const { method, url, headers, signal } = request;
  checkBodyLength(Number(headers.get('content-length')), maxBodyBytes);

  // Every trusted signature is verified and recorded. Otherwise, a replay could reorder or remove
  // signatures to select an unrecorded signature.
  const signatures: Awaited<ReturnType<typeof verifyMember<Key>>>[] = [];
  for (const member of await selectSignatures(headers, trustedKeys)) {
    signatures.push(await verifyMember(request, member, settings));
  }
  const { key, components } = signatures[0]!;
  const coveredHeaders = [...headers].filter(([name]) => components.includes(name));
  const hasDigest = components.includes('content-digest');
  const digests = hasDigest ? parseContentDigest(headers.get('content-digest')) : [];

  // The body is read after verification, so that the server never buffers an unauthenticated
  // request. A GET or HEAD `Request` cannot have a body, so 0 replaces `maxBodyBytes`.
  const body = await readBody(request, isBodilessMethod(request) ? 0 : maxBodyBytes);
  const digestCheck = checkContentDigest(digests, body);
  // `verified` is constructed while WebCrypto may be hashing the body on another thread.
  const init = { method, headers: coveredHeaders, body: body.length > 0 ? body : null, signal };
  const [verified] = await Promise.all([Promise.try(() => new Request(url, init)), digestCheck]);
  const checkTimes = () => signatures.forEach(({ parameters }) => checkTime(parameters, maxAge));
  checkTimes();
  if (replayStore) {
    // The ids are added in sorted order, so that exactly one of several concurrent duplicate
    // requests adds the first id.
    signatures.sort((a, b) => (a.replayId < b.replayId ? -1 : 1));
    for (const { replayId, expiresAt } of signatures) {
      await recordRequest(replayStore, replayId, expiresAt);
    }
    // `replayStore` may have evicted the same id as expired while `addIfAbsent` was pending.
    checkTimes();
  }
  return { key, request: verified };
}
