// Lists the parameter sets that have an OID in open-quantum-safe/oqs-provider (ALGORITHMS.md at
// a145b4e). The key lengths duplicate the tables in src/families/, which cannot be imported without
// the engine.

// prettier-ignore
const ROWS = [
  ['mqom3-cat1-gf16-fast-ct', '1.3.9999.11.1.9', 64, 96],
  ['mqom3-cat1-gf16-fast-ot', '1.3.9999.11.1.11', 64, 96],
  ['mqom3-cat1-gf16-short-ct', '1.3.9999.11.1.13', 64, 96],
  ['mqom3-cat1-gf16-short-ot', '1.3.9999.11.1.15', 64, 96],
  ['mqom3-cat1-gf2-shorter-ct', '1.3.9999.11.1.17', 52, 72],
  ['mqom3-cat1-gf2-shorter-ot', '1.3.9999.11.1.19', 52, 72],
  ['mqom3-cat3-gf16-fast-ct', '1.3.9999.11.3.9', 96, 144],
  ['mqom3-cat3-gf16-fast-ot', '1.3.9999.11.3.11', 96, 144],
  ['mqom3-cat3-gf16-short-ct', '1.3.9999.11.3.13', 96, 144],
  ['mqom3-cat3-gf16-short-ot', '1.3.9999.11.3.15', 96, 144],
  ['mqom3-cat3-gf2-shorter-ct', '1.3.9999.11.3.17', 78, 108],
  ['mqom3-cat3-gf2-shorter-ot', '1.3.9999.11.3.19', 78, 108],
  ['mqom3-cat5-gf16-fast-ct', '1.3.9999.11.5.9', 128, 192],
  ['mqom3-cat5-gf16-fast-ot', '1.3.9999.11.5.11', 128, 192],
  ['mqom3-cat5-gf16-short-ct', '1.3.9999.11.5.13', 128, 192],
  ['mqom3-cat5-gf16-short-ot', '1.3.9999.11.5.15', 128, 192],
  ['mqom3-cat5-gf2-shorter-ct', '1.3.9999.11.5.17', 104, 144],
  ['mqom3-cat5-gf2-shorter-ot', '1.3.9999.11.5.19', 104, 144],
  ['faest3-128s', '1.3.6.1.4.1.22554.2.12.1.3', 32, 32],
  ['faest3-128f', '1.3.6.1.4.1.22554.2.12.2.3', 32, 32],
  ['faest3-192s', '1.3.6.1.4.1.22554.2.12.3.3', 48, 40],
  ['faest3-192f', '1.3.6.1.4.1.22554.2.12.4.3', 48, 40],
  ['faest3-256s', '1.3.6.1.4.1.22554.2.12.5.3', 48, 48],
  ['faest3-256f', '1.3.6.1.4.1.22554.2.12.6.3', 48, 48],
  ['faest3-em-128s', '1.3.6.1.4.1.22554.2.12.7.3', 32, 32],
  ['faest3-em-128f', '1.3.6.1.4.1.22554.2.12.8.3', 32, 32],
  ['faest3-em-192s', '1.3.6.1.4.1.22554.2.12.9.3', 48, 48],
  ['faest3-em-192f', '1.3.6.1.4.1.22554.2.12.10.3', 48, 48],
  ['faest3-em-256s', '1.3.6.1.4.1.22554.2.12.11.3', 64, 64],
  ['faest3-em-256f', '1.3.6.1.4.1.22554.2.12.12.3', 64, 64],
] as const;

/** The id of an algorithm that has a PEM encoding. */
export type PemAlgorithmId = (typeof ROWS)[number][0];

export interface PemAlgorithm {
  id: PemAlgorithmId;
  /** In dotted decimal notation. */
  oid: string;
  publicKeyBytes: number;
  secretKeyBytes: number;
}

export const PEM_ALGORITHMS: readonly PemAlgorithm[] = /* @__PURE__ */ ROWS.map(
  ([id, oid, publicKeyBytes, secretKeyBytes]) => ({ id, oid, publicKeyBytes, secretKeyBytes }),
);

export const SUPPORTED_ALGORITHMS = 'a non-hybrid key of MQOM 3 or FAEST 3';
