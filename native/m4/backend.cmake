enable_language(ASM)
set(xkcp_sources ${xkcp}/low/KeccakP-1600/ARM/KeccakP-1600-inplace-32bi-armv7m-le-gcc.s)
set(xkcp_includes ${xkcp}/low/KeccakP-1600/ARM)
set(stack_wipe_bytes 3072)
