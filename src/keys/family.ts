import { Loader, type ModuleSource } from '../engine/loader.ts';
import type { Algorithm, Build } from '../types.ts';

export type Modules = Readonly<Record<Build, ModuleSource>>;

/** Algorithms that differ only in `maxSignatureBytes`, which is keyed by id. */
type Group<Id extends string> = readonly [
  category: Algorithm['category'],
  publicKeyBytes: number,
  secretKeyBytes: number,
  caution: string | undefined,
  maxSignatureBytes: Partial<Record<Id, number>>,
];

/** The algorithms that one pair of WebAssembly modules implements. */
export interface Table<Id extends string = string> {
  readonly algorithms: readonly Algorithm<Id>[];
}

export interface Family<Id extends string = string> extends Table<Id> {
  readonly loaders: Readonly<Record<Build, Loader>>;
}

/** The ids in `Id`, and the corresponding hybrid ids. */
export type WithHybrids<Id extends string> = Id | `${Id}+ed25519`;

export function defineTable<Id extends string>(
  shared: Pick<Algorithm, 'family' | 'deterministic'>,
  groups: readonly Group<Id>[],
): Table<Id> {
  const algorithms = groups.flatMap(([category, publicKeyBytes, secretKeyBytes, caution, sets]) =>
    (Object.entries(sets) as [Id, number][]).map(([id, maxSignatureBytes]) =>
      Object.freeze({
        id,
        ...shared,
        category,
        publicKeyBytes,
        secretKeyBytes,
        maxSignatureBytes,
        ...(caution && { caution }),
      }),
    ),
  );
  return { algorithms };
}

export function createFamily<Id extends string>(table: Table<Id>, modules: Modules): Family<Id> {
  const loaders = { simd: new Loader(modules.simd), scalar: new Loader(modules.scalar) };
  return { ...table, loaders };
}
