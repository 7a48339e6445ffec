set(scheme_prepares 1)
set(scheme_kernels aes gf256)
set(scheme_for_size TRUE)
