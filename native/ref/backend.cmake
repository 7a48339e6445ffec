set(backend_flags "")
set(backend_extensions "")
set(xkcp_sources ${xkcp}/low/KeccakP-1600/plain-64bits/KeccakP-1600-opt64.c)
set(xkcp_includes ${xkcp}/low/KeccakP-1600/plain-64bits ${PROJECT_SOURCE_DIR}/kernels/keccak)

# `stack_wipe_bytes` exceeds the peak stack usage of every scheme, which test/wiping.c verifies.
set(stack_wipe_bytes 24576)
