set(scheme_kernels gf4)
