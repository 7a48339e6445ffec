// Validates and indexes lists of public keys, and caches the result so that a large array is
// indexed once.
import type { PublicKey } from '../types.ts';
import { checkPublicKey } from './arguments.ts';
import { keyId } from './key-id.ts';

export interface KeyList<Key extends PublicKey = PublicKey> {
  readonly keys: readonly Key[];
  index?: Promise<KeyIndex<Key>> | undefined;
}

/** A key that is listed twice appears once in each map. */
export interface KeyIndex<Key> {
  readonly byId: ReadonlyMap<string, Key>;
  readonly byAlgorithm: ReadonlyMap<string | undefined, readonly Key[]>;
}

const keyLists = /* @__PURE__ */ new WeakMap<object, KeyList>();

const haveSameItems = (a: readonly unknown[], b: readonly unknown[]) =>
  a === b || (a.length === b.length && a.every((item, index) => item === b[index]));

/**
 * Returns a validated snapshot of `value`. The caller may modify an array between calls, for
 * example to revoke a key, so the cached snapshot is compared with `value` unless `value` is
 * frozen.
 */
export function readKeyList<Key extends PublicKey>(value: Key | readonly Key[]): KeyList<Key> {
  const keys = (Array.isArray(value) ? value : [value]) as readonly Key[];
  const cached = keyLists.get(value) as KeyList<Key> | undefined;
  if (cached && haveSameItems(cached.keys, keys)) return cached;
  const list = { keys: Object.isFrozen(keys) ? keys : Array.from(keys) };
  for (const key of list.keys) checkPublicKey(key);
  keyLists.set(value, list);
  return list;
}

async function buildKeyIndex<Key extends PublicKey>(keys: readonly Key[]): Promise<KeyIndex<Key>> {
  const byId = new Map<string, Key>();
  for (const key of keys) {
    const id = await keyId(key);
    if (!byId.has(id)) byId.set(id, key);
  }
  return { byId, byAlgorithm: Map.groupBy(byId.values(), (key) => key.algorithm) };
}

export function getKeyIndex<Key extends PublicKey>(list: KeyList<Key>): Promise<KeyIndex<Key>> {
  return (list.index ??= buildKeyIndex(list.keys).catch((error: unknown) => {
    list.index = undefined;
    throw error;
  }));
}
