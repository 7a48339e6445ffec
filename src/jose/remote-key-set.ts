// Implements a key resolver that caches a JWK Set from a URL.
import { HeadsignError } from '../errors.ts';
import { createTypeError, readOptions } from '../keys/arguments.ts';
import type { ImportKeySet, PublicKey } from '../types.ts';
import { readSeconds } from './arguments.ts';
import { type Fetch, fetchJwks, readKeySetUrl } from './fetch-key-set.ts';
import { isKeyId, keyId } from './key-id.ts';
import { getKeyIndex, type KeyIndex, readKeyList } from './key-list.ts';
import type { KeyResolver } from './key-selection.ts';

export interface RemoteKeySetOptions<Id extends string = string> {
  /** The `importKeySet` of an entry point that contains `algorithms`. */
  importKeySet: ImportKeySet<Id>;
  /** The ids of the accepted algorithms. Keys of other algorithms are skipped. */
  algorithms: readonly string[];
  /** Maximum age, in seconds, of the cached JWK Set. @defaultValue 300 */
  cacheMaxAge?: number | undefined;
  /**
   * Minimum interval, in seconds, between a fetch and a refetch triggered by an unknown key or a
   * failure.
   * @defaultValue 10
   */
  cooldown?: number | undefined;
  /** Timeout, in seconds, for downloading and importing the JWK Set. @defaultValue 5 */
  timeout?: number | undefined;
  /** Replaces the global `fetch`, for example to add a header or use a proxy. */
  fetch?: Fetch | undefined;
}

interface FetchedKeySet<Key> extends KeyIndex<Key> {
  /** The array is frozen, so that `readKeyList` returns its cached `KeyList` in constant time. */
  readonly keys: readonly Key[];
  readonly requestTimeMs: number;
}

const OPTION_NAMES = ['importKeySet', 'algorithms', 'cacheMaxAge', 'cooldown', 'timeout', 'fetch'];
/** The maximum delay of `setTimeout`, which fires immediately for a larger value. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/** Whether the time elapsed since `startMs` is non-negative and less than `seconds`. */
function isWithin(seconds: number, startMs: number): boolean {
  const elapsedMs = Date.now() - startMs;
  return elapsedMs >= 0 && elapsedMs < seconds * 1000;
}

/**
 * Rejects after `seconds` even if `run` ignores its signal, which aborts when the result settles.
 */
function runWithTimeout<Result>(seconds: number, run: (signal: AbortSignal) => Promise<Result>) {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<Result>((resolve, reject) => {
    const onTimeout = () => reject(new Error(`timeout after ${seconds} seconds`));
    timer = setTimeout(onTimeout, Math.min(seconds * 1000, MAX_DELAY_MS));
    run(controller.signal).then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    controller.abort();
  });
}

/**
 * Returns a `keys` argument that fetches the JWK Set at `url` when it is first used, when the set
 * is `cacheMaxAge` old, and when a signature names an unknown key. Create it once and reuse it. If
 * a required fetch fails, the verification rejects with `KEY_SET_UNAVAILABLE`.
 * @param url An `https:` URL, or an `http:` URL on loopback.
 * @throws `HeadsignError`: `INVALID_ARGUMENT`.
 * @example
 * ```ts
 * const algorithms = ['mqom3-cat1-gf16-fast-ot+ed25519'];
 * const keys = createRemoteKeySet('https://auth.example/keys.json', { importKeySet, algorithms });
 * const { payload } = await verifyJwt(keys, token, { audience: 'orders' });
 * ```
 */
export function createRemoteKeySet<Id extends string>(
  url: string | URL,
  options: RemoteKeySetOptions<Id>,
): KeyResolver<PublicKey<Id>> {
  type Key = PublicKey<Id>;
  const href = readKeySetUrl(url);
  const {
    importKeySet,
    algorithms,
    cacheMaxAge = 300,
    cooldown = 10,
    timeout = 5,
    fetch = (url, init) => globalThis.fetch(url, init),
  } = readOptions(options, OPTION_NAMES) as unknown as typeof options;
  for (const [name, value] of Object.entries({ cacheMaxAge, cooldown, timeout })) {
    readSeconds(value, name);
  }
  for (const [name, value] of Object.entries({ importKeySet, fetch })) {
    if (typeof value !== 'function') throw createTypeError(name, 'a function', value);
  }
  if (!Array.isArray(algorithms)) {
    throw createTypeError('algorithms', 'an array of strings', algorithms);
  }
  const importKeys = (keys: unknown[]) => importKeySet({ keys }, { algorithms });

  let cachedKeySet: FetchedKeySet<Key> | undefined;
  let pendingKeySet: Promise<FetchedKeySet<Key>> | undefined;
  let lastFetchTimeMs = -Infinity;
  let lastError: HeadsignError | undefined;

  /** `importKeySet` rejects a JWK Set with an invalid key, so each JWK is retried separately. */
  const importValidKeys = (jwks: unknown[]): Promise<Key[]> =>
    importKeys(jwks).catch(async (error: HeadsignError) => {
      if (error.code !== 'INVALID_KEY') throw error;
      const keys = [];
      for (const jwk of jwks.length > 1 ? jwks : []) {
        const [key] = await importValidKeys([jwk]);
        // `keyId` caches the id for `getKeyIndex`, and awaiting it yields to the event loop.
        if (key && (await keyId(key))) keys.push(key);
      }
      return keys;
    });

  async function loadKeySet(signal: AbortSignal): Promise<FetchedKeySet<Key>> {
    const requestTimeMs = Date.now();
    const jwks = await fetchJwks(href, fetch, signal);
    const keys = Object.freeze(await importValidKeys(jwks));
    return { ...(await getKeyIndex(readKeyList(keys))), keys, requestTimeMs };
  }

  /**
   * Starts a fetch or awaits `pendingKeySet`. Every caller has its own timer and can record the
   * outcome, because workerd never settles a promise whose originating request was cancelled.
   */
  async function refreshKeySet(): Promise<readonly Key[]> {
    const attempt = (pendingKeySet ??= runWithTimeout(timeout, loadKeySet));
    let set, error;
    try {
      set = await runWithTimeout(timeout, () => attempt);
    } catch (cause) {
      const message = `The key set is unavailable: ${(cause as Error | undefined)?.message}`;
      error = new HeadsignError('KEY_SET_UNAVAILABLE', message, { cause });
    }
    if (pendingKeySet === attempt) {
      pendingKeySet = undefined;
      cachedKeySet = set ?? cachedKeySet;
      lastFetchTimeMs = Date.now();
      lastError = error;
    }
    if (set) return set.keys;
    throw error;
  }

  const getFreshKeySet = () =>
    cachedKeySet && isWithin(cacheMaxAge, cachedKeySet.requestTimeMs) ? cachedKeySet : undefined;

  return async ({ alg, kid }) => {
    // An empty import validates `algorithms`. A misspelled id would otherwise cause `UNKNOWN_KEY`.
    if (!cachedKeySet) await importKeys([]);
    if (alg !== undefined && !algorithms.includes(alg)) return [];
    const set = getFreshKeySet();
    const hasKey = kid === undefined ? !alg || set?.byAlgorithm.has(alg) : set?.byId.has(kid);
    if (set && hasKey) return set.keys;
    try {
      if (isWithin(cooldown, lastFetchTimeMs)) {
        if (lastError) throw lastError;
        if (set) return set.keys;
      }
      return await refreshKeySet();
    } catch (error) {
      // A `kid` that is not a thumbprint is never in `byId`, but `cachedKeySet` may contain its key.
      const fallbackKeySet = kid !== undefined && !isKeyId(kid) && getFreshKeySet();
      if (fallbackKeySet) return fallbackKeySet.keys;
      throw error;
    }
  };
}
