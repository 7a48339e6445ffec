set(scheme_uses_coins 0)
set(scheme_kernels gf4)
