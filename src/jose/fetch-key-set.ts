// Downloads a JWK Set, within limits on its URL, size and structure.
import { createTypeError } from '../keys/arguments.ts';
import { findExceededJsonLimit, parseJsonObject } from './encoding.ts';

const MAX_BODY_BYTES = 4 << 20;
/** Requires TLS except on loopback, because an attacker who modifies the response can add a key. */
const ALLOWED_URL = /^(https:\/\/[^@/]+|http:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?)\//;

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export function readKeySetUrl(value: unknown): string {
  const href = URL.parse(value as string)?.href ?? '';
  if (ALLOWED_URL.test(href)) return href;
  throw createTypeError('url', 'https:, or http: on loopback, with no credentials', value);
}

/** Resolves to the unvalidated `keys` of the JWK Set at `url`. No error quotes the response. */
export async function fetchJwks(
  url: string,
  fetch: Fetch,
  signal: AbortSignal,
): Promise<unknown[]> {
  // workerd has no `redirect: 'error'`. An HTTP cache could return a stale JWK Set.
  const response = await fetch(url, { signal, redirect: 'manual', cache: 'no-store' });
  if (response.status !== 200 || response.redirected) {
    throw new Error(`expected status 200 with no redirect; received ${response.status}`);
  }
  const decoder = new TextDecoder();
  let text = '';
  let byteCount = 0;
  const appendChunk = (chunk: Uint8Array) => {
    byteCount += chunk.length;
    if (byteCount > MAX_BODY_BYTES) throw new Error('the response is over the limit of 4 MiB');
    text += decoder.decode(chunk, { stream: true });
  };
  await response.body?.pipeTo(new WritableStream({ write: appendChunk }), { signal });
  const exceededLimit = findExceededJsonLimit(text);
  if (exceededLimit) throw new Error(`the response has ${exceededLimit}`);
  const keys = parseJsonObject(text)?.keys;
  if (Array.isArray(keys)) return keys as unknown[];
  throw new Error('the response is not a JWK Set');
}
