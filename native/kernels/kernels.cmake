# The kernel NAME has its contract in kernels/NAME/NAME.h, its portable source in ref/NAME.c, and
# its test in test/kernels/NAME.c.
set(kernels keccak keccak_batch aes gf2 gf2n gf4 gf16 gf256 gf2n_batch)

# Additional sources of a kernel that every back end compiles.
set(kernel_aes kernels/aes/schedule.c)
set(kernel_gf4 kernels/gf4/quadratic.c)
