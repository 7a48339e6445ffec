// Lists the recommended algorithms, for the CLI, the demo and the docs. No library entry point
// imports this module.
import type { AlgorithmId } from './families/all.ts';

export interface ShortListEntry {
  readonly id: AlgorithmId;
  /** The intended use, as plain text with no full stop. */
  readonly audience: string;
}

/** Hybrids are listed first, because only hybrids are recommended for production use. */
export const SHORT_LIST: readonly ShortListEntry[] = [
  { id: 'mirith-hypercube-Ia-fast+ed25519', audience: 'Start here: fast, for pages and servers' },
  { id: 'mqom3-cat1-gf16-fast-ot+ed25519', audience: 'Releases and tokens: small and fast' },
  {
    id: 'mqom3-cat1-gf2-shorter-ot+ed25519',
    audience: 'Size limits, as in a cookie: the smallest',
  },
  { id: 'faest3-128f+ed25519', audience: 'Conservative: relies only on AES and hashing' },
  { id: 'faest3-256f+ed25519', audience: 'Long-lived keys: the same, in category 5' },
  { id: 'mirith-hypercube-Ia-fast', audience: 'Research, and C or firmware, which lack hybrids' },
];
