set(scheme_uses_coins 0)
include(schemes/rainier_banquet/sources.cmake)

# The kernels dominate the run time. With the same optimization level, the SIMD and scalar modules
# share most of their bytes.
set(scheme_for_size TRUE)
