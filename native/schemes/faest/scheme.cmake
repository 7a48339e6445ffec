set(scheme_kernels aes gf2 gf2n gf2n_batch)
set(scheme_shared_sources vole/bit_matrix.c)

# With the same optimisation level, the SIMD and scalar modules share most of their bytes.
set(scheme_for_size TRUE)
