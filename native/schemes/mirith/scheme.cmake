set(scheme_prepares 1)
set(scheme_kernels gf16)
set(scheme_wasm_stack 57344) # wasm_simd/gf16.c stores 45 kB of rows on the stack

# The kernels dominate the run time. With the same optimization level, the SIMD and scalar modules
# share most of their bytes.
set(scheme_for_size TRUE)
