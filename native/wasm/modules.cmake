# Builds one WebAssembly module for each family.
set(stack_wipe_bytes 0) # The host wipes the stack.
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)
set(CMAKE_C_LINK_EXECUTABLE "${CMAKE_LINKER} <LINK_FLAGS> <OBJECTS> <LINK_LIBRARIES> -o <TARGET>")

# -fno-builtin preserves copy loops, because an engine compiles even a short memory.copy to a
# runtime call. Automatic unrolling and vectorization would double the size of a module.
set(options -Os -flto -fno-builtin -fno-unroll-loops -fno-vectorize -fno-slp-vectorize)
target_compile_options(headsign-xkcp PRIVATE ${options})
add_compile_options(${options})
if(HEADSIGN_BACKEND STREQUAL ref)
  # The scalar fallback is optimized for size, because it is in every bundle but rarely runs.
  file(GLOB size_optimized_sources schemes/*/*.c core/ggm.c)
endif()
set_source_files_properties(${size_optimized_sources} api/coins.c api/operations.c api/registry.c
  api/wipe.c wasm/exports.c PROPERTIES COMPILE_OPTIONS -Oz)

# With --stack-first, a stack overflow traps instead of overwriting static data.
add_link_options(--no-entry --lto-O2 --strip-all --compress-relocations --stack-first)

foreach(family IN LISTS families)
  headsign_add_library(${family}-core ${family})
  headsign_read_family(${family})
  if(scheme_for_size)
    set_source_files_properties(${scheme_sources} ${scheme_shared_sources}
      PROPERTIES COMPILE_OPTIONS -Oz)
  endif()
  add_executable(${family} wasm/exports.c core/sha512.c)
  headsign_internal(${family} ${family}-core)
  target_compile_definitions(${family} PRIVATE
    HS_USES_COINS=${scheme_uses_coins} HS_PREPARES=${scheme_prepares})
  target_link_libraries(${family} PRIVATE ${family}-core)
  target_link_options(${family} PRIVATE "SHELL:-z stack-size=${scheme_wasm_stack}")
endforeach()

include(test/kernels/kernels.cmake)
headsign_add_library(all-core ${families})
add_executable(test-kernels test/kernels/main_wasm.c tools/keccak_probe.c)
headsign_internal(test-kernels all-core)
headsign_add_kernel_tests(test-kernels all-core)
target_link_libraries(test-kernels PRIVATE all-core)
target_link_options(test-kernels PRIVATE "SHELL:-z stack-size=131072")
set_target_properties(all-core test-kernels PROPERTIES EXCLUDE_FROM_ALL ON)
