import type * as types from '../types.ts';
import { callingThread } from './calling-thread.ts';
import { type Catalog, createCatalog, isHybrid } from './catalog.ts';
import type { Family } from './family.ts';
import { generateKeyPair, importPublicKey, importSecretKey } from './key-creation.ts';
import { readKeyInput } from './key-input.ts';
import { importKeySet } from './key-set.ts';

export interface Api<Id extends string> {
  algorithms: Readonly<Record<Id, types.Algorithm<Id>>>;
  generateKeyPair: types.GenerateKeyPair<Id>;
  importPublicKey: types.ImportPublicKey<Id>;
  importSecretKey: types.ImportSecretKey<Id>;
  importKeySet: types.ImportKeySet<Id>;
}

/** Hybrids are not enumerable, so that iterating over the table yields each parameter set once. */
function buildAlgorithmTable({ entries }: Catalog): object {
  // V8 stores an object with no prototype as a dictionary, which halves the insertion time.
  const table = Object.create(null) as object;
  entries.forEach((entry, id) =>
    Object.defineProperty(table, id, { value: entry.algorithm, enumerable: !isHybrid(entry) }),
  );
  return Object.freeze(Object.setPrototypeOf(table, Object.prototype) as object);
}

/** Creates the exports of an entry point that contains `families`. */
export function createApi<Id extends string>(families: readonly Family<Id>[]): Api<Id> {
  const catalog = createCatalog(families);
  const api = {
    algorithms: buildAlgorithmTable(catalog),
    // The functions are async, so that an invalid argument rejects instead of throwing.
    generateKeyPair: async (id: unknown, options?: unknown) =>
      generateKeyPair(callingThread, catalog, id, options),
    importPublicKey: async (idOrJwk: unknown, key?: unknown) =>
      importPublicKey(readKeyInput(catalog, 'public', idOrJwk, key)),
    importSecretKey: async (idOrJwk: unknown, key?: unknown) =>
      importSecretKey(readKeyInput(catalog, 'secret', idOrJwk, key)),
    importKeySet: (jwks: unknown, options?: unknown) => importKeySet(catalog, jwks, options),
  };
  // The catalog contains only the ids of `families`, and a key's `algorithm` is the requested id.
  return api as unknown as Api<Id>;
}
