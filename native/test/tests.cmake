# The programs that the tests run.
include(test/kernels/kernels.cmake)

headsign_add_tool(test-vector test/vector.c)
headsign_add_tool(test-coins test/coins.c)
headsign_add_tool(test-frames test/frames.c)
headsign_add_tool(test-kernels test/kernels/main.c)
headsign_add_kernel_tests(test-kernels headsign)
if(HEADSIGN_BACKEND STREQUAL m4)
  # The static buffers of these tests exceed the default board_ram_bytes, which applies to the
  # schemes.
  target_link_options(test-kernels BEFORE PRIVATE LINKER:--defsym=board_ram_bytes=4M)
endif()

# Tests of a family's internals have a subdirectory with a tests.cmake.
file(GLOB test_lists CONFIGURE_DEPENDS test/*/tests.cmake)
foreach(tests IN LISTS test_lists)
  include(${tests})
endforeach()

if(NOT HEADSIGN_BACKEND STREQUAL m4)
  headsign_add_tool(test-api test/api.c)
  headsign_add_tool(test-conventions test/conventions.c)
  headsign_add_tool(test-jws-input test/jws_input.c)
  headsign_add_tool(test-sha512 test/sha512.c)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  headsign_add_tool(test-dit test/dit.c)
  target_link_options(test-dit PRIVATE LINKER:--wrap=getauxval)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  headsign_add_tool(test-wiping test/wiping.c)
  target_compile_definitions(test-wiping PRIVATE _XOPEN_SOURCE=700)
endif()
if(HEADSIGN_VALGRIND)
  headsign_add_tool(test-constant-time test/constant_time.c)
endif()

if(HEADSIGN_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL Clang)
  # Only the code that parses input is instrumented: coverage in the kernels would slow fuzzing.
  file(GLOB instrumented_sources schemes/*/*.c api/operations.c api/nist.c test/fuzz.c)
  set_source_files_properties(${instrumented_sources} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  headsign_add_tool(fuzz-parsers test/fuzz.c)
  target_link_options(fuzz-parsers PRIVATE -fsanitize=fuzzer)
endif()
