/* Configures XKCP's portable permutation. Further unrolling only increases the module size. */
#define KeccakP1600_implementation_config "2 rounds unrolled"
#define KeccakP1600_unrolling 2
