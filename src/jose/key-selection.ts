// Selects the trusted keys to try for a token, a signature file or a request.
import { HeadsignError } from '../errors.ts';
import type { PublicKey } from '../types.ts';
import { isAlgorithmId, isKeyId } from './key-id.ts';
import { getKeyIndex, type KeyList, readKeyList } from './key-list.ts';

/** The unauthenticated `alg` and `kid` of a signature. `kid` may be an arbitrary string. */
export interface KeyHint {
  alg?: string | undefined;
  kid?: string | undefined;
}

/** Resolves to trusted keys for `hint`. The result may be empty or include non-matching keys. */
export type KeyResolver<Key extends PublicKey = PublicKey> = (
  hint: KeyHint,
) => Promise<readonly Key[]>;

/** The trusted keys: one key, an array, or a `KeyResolver`. */
export type Keys<Key extends PublicKey = PublicKey> = Key | readonly Key[] | KeyResolver<Key>;

/** A validated `Keys` argument. */
export type TrustedKeys<Key extends PublicKey> = KeyList<Key> | KeyResolver<Key>;

export interface KeySelection<Key> {
  /** The keys to try. If `hint.alg` is defined, every candidate has that algorithm. */
  candidates: readonly Key[];
  /** Whether `hint.kid` is the id of a trusted key. */
  isKidKnown: boolean;
}

/** The maximum number of verifications that one unauthenticated signature can trigger. */
const MAX_CANDIDATE_COUNT = 8;

export function readKeys<Key extends PublicKey>(keys: Keys<Key>): TrustedKeys<Key> {
  return typeof keys === 'function' ? keys : readKeyList(keys);
}

/** Calls `keys` if it is a resolver. `hint` is copied, so that the resolver cannot modify it. */
export async function resolveKeys<Key extends PublicKey>(
  keys: TrustedKeys<Key>,
  hint: KeyHint,
): Promise<KeyList<Key>> {
  return typeof keys === 'function' ? readKeyList(await keys({ ...hint })) : keys;
}

/** `value` is untrusted input, so the message includes it only if `isSafe` is true. */
function createUnknownKeyError(member: string, value: string | undefined, isSafe: boolean) {
  const message = `No trusted key has the signature's ${member}${isSafe ? `, ${value}` : ''}`;
  return new HeadsignError('UNKNOWN_KEY', message);
}

export const createUnknownAlgorithmError = (alg: string | undefined) =>
  createUnknownKeyError('algorithm', alg, isAlgorithmId(alg));
const createUnknownKidError = (kid: string | undefined) =>
  createUnknownKeyError('key id', kid, isKeyId(kid));

/**
 * Selects the key whose id is `hint.kid`, or else every key of `hint.alg`. The hint only narrows
 * the selection. With no `alg`, only `kid` can select a key.
 * @throws `UNKNOWN_KEY` if no key or over `MAX_CANDIDATE_COUNT` keys match, and a resolver's
 * errors.
 */
export async function selectKeys<Key extends PublicKey>(
  keys: TrustedKeys<Key>,
  hint: KeyHint,
): Promise<KeySelection<Key>> {
  const { alg, kid } = hint;
  const { byId, byAlgorithm } = await getKeyIndex(await resolveKeys(keys, hint));
  const key = kid === undefined ? undefined : byId.get(kid);
  if (key && key.algorithm === (alg ?? key.algorithm)) {
    return { candidates: [key], isKidKnown: true };
  }
  const candidates = byAlgorithm.get(alg);
  if (!candidates) {
    throw alg === undefined ? createUnknownKidError(kid) : createUnknownAlgorithmError(alg);
  }
  if (key) return { candidates: [], isKidKnown: true };
  if (candidates.length <= MAX_CANDIDATE_COUNT) return { candidates, isKidKnown: false };
  throw new HeadsignError(
    'UNKNOWN_KEY',
    `No trusted key has the signature's key id, and more than ${MAX_CANDIDATE_COUNT} have its algorithm`,
  );
}

/**
 * Throws `UNKNOWN_KEY` if `kid` names an untrusted key. Call it after every candidate has failed.
 */
export function throwIfKidUnknown({ kid }: KeyHint, { isKidKnown }: KeySelection<unknown>): void {
  if (kid !== undefined && !isKidKnown) throw createUnknownKidError(kid);
}
