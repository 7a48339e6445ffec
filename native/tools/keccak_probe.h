#ifndef HEADSIGN_TOOLS_KECCAK_PROBE_H
#define HEADSIGN_TOOLS_KECCAK_PROBE_H

/* Runs the batched Keccak kernel with all lanes in use. Returns the number of permutations. */
unsigned run_keccak_probe(unsigned flags);

#endif
