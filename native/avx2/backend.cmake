set(backend_flags "-mavx2 -mbmi -mbmi2 -mpclmul")
set(backend_extensions avx512 aes)
set(extension_avx512_flags -mavx512f -mavx512vl)
set(extension_aes_flags -maes)
set(kernel_keccak_batch kernels/keccak_batch/dispatch.c)

set(times4 ${xkcp}/low/KeccakP-1600-times4/AVX2)
set(times8 ${xkcp}/low/KeccakP-1600-times8/AVX512)
list(APPEND xkcp_sources
  ${times4}/KeccakP-1600-times4-SIMD256.c ${times8}/KeccakP-1600-times8-SIMD512.c)
list(APPEND xkcp_includes ${times4} ${times4}/u6 ${times8} ${times8}/u12)
set_source_files_properties(${xkcp_sources} PROPERTIES COMPILE_FLAGS ${backend_flags})
set_source_files_properties(${times8}/KeccakP-1600-times8-SIMD512.c
  PROPERTIES COMPILE_OPTIONS "${extension_avx512_flags}")
