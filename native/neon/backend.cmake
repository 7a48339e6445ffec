set(backend_extensions sha3 crypto)
set(extension_sha3_flags -march=armv8.2-a+sha3)
set(extension_crypto_flags -march=armv8-a+crypto)
set(kernel_keccak_batch kernels/keccak_batch/dispatch.c)
