/** Defines the properties of a parameter set that the tests and the benchmark use. */
export interface AlgorithmMetadata {
  /** The parameters from the C table, named by the specification's symbols. */
  readonly parameters: Readonly<Record<string, number>>;
  /** The workspace size with `HEADSIGN_LOW_MEMORY`. */
  readonly lowMemoryBytes: number;
  /** The total number of parties that signing simulates, as an estimate of the signing cost. */
  readonly leafCount: number;
  /** Parameter sets of the same family and variant execute the same code. */
  readonly variant: string;
  /**
   * Whether the parameter set executes code paths that are unused by the lowest-cost parameter set
   * of its variant.
   */
  readonly isExtraRepresentative: boolean;
  /**
   * The Keccak permutation counts for a 32-byte message and a loaded key. Undefined if Keccak is
   * not the dominant cost.
   */
  readonly permutations: PermutationCounts | undefined;
}

/** The number of Keccak permutations in each operation. */
export type PermutationCounts = readonly [sign: number, verify: number];

interface MetadataRules<Id, ParameterSet> {
  readonly leafCount: (parameters: ParameterSet) => number;
  readonly variant?: (parameters: ParameterSet) => string;
  readonly extraRepresentatives?: readonly Id[];
  readonly permutations?: (parameters: ParameterSet) => PermutationCounts;
}

/** Returns the lookup function that scripts/families/FAMILY.ts exports as `getMetadata`. */
export function defineMetadata<Id extends string, ParameterSet extends { lowMemoryBytes: number }>(
  parameterSets: Record<Id, ParameterSet>,
  rules: MetadataRules<NoInfer<Id>, ParameterSet>,
): (id: string) => AlgorithmMetadata {
  return (id) => {
    const parameterSet = parameterSets[id as Id];
    const { lowMemoryBytes, ...parameters } = parameterSet;
    return {
      parameters: parameters as Record<string, number>,
      lowMemoryBytes,
      leafCount: rules.leafCount(parameterSet),
      variant: rules.variant?.(parameterSet) ?? '',
      isExtraRepresentative: rules.extraRepresentatives?.includes(id as Id) ?? false,
      permutations: rules.permutations?.(parameterSet),
    };
  };
}

/**
 * Returns the number of permutations with which a sponge of `rate` bytes absorbs `inputBytes` and
 * squeezes `outputBytes`.
 */
export const countSpongePermutations = (rate: number, inputBytes: number, outputBytes = 1) =>
  Math.floor(inputBytes / rate) + Math.ceil(outputBytes / rate);
