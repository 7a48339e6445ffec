add_compile_options(-msimd128)
set(kernel_keccak_batch wasm_simd/bitsliced_batch.c)
