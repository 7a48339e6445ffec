cmake_minimum_required(VERSION 4.4)
project(headsign VERSION 0.1.0 LANGUAGES C)

set(HEADSIGN_BACKEND ref CACHE STRING "The back end: ref, avx2, neon, m4 or wasm_simd")
set(HEADSIGN_FAMILIES "" CACHE STRING "The families to build; by default all")
set(HEADSIGN_XKCP "" CACHE PATH "XKCP's lib directory; by default cargo downloads it")
option(HEADSIGN_TOOLS "Build the known-answer generator, the benchmark and the tests"
  ${PROJECT_IS_TOP_LEVEL})
option(HEADSIGN_WERROR "Treat warnings in headsign's own sources as errors" OFF)
option(HEADSIGN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(HEADSIGN_VALGRIND "Declassify public values for Valgrind, for the constant-time test" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

# CMake also accepts compilers that implement only a draft of C23, such as GCC 12.
try_compile(HEADSIGN_HAS_C23 SOURCE_FROM_CONTENT c23.c
  "constexpr bool ok = true; static_assert(ok); int main() { return (void *)0 != nullptr; }")
if(NOT HEADSIGN_HAS_C23)
  message(FATAL_ERROR "The C compiler is ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}; "
    "expected one with C23's constexpr and nullptr, such as GCC 16 or clang 22.")
endif()

# A shared object that links the archive exports only the functions of the public headers.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Generic)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_C_VISIBILITY_PRESET hidden)
endif()

if(HEADSIGN_SANITIZE)
  add_compile_definitions(HS_RED_ZONES)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(HEADSIGN_VALGRIND)
  add_compile_definitions(HS_VALGRIND)
  add_compile_options(-gdwarf-4)
endif()

include(cmake/cache.cmake)
include(cmake/library.cmake)

# A family is a directory in schemes/ with a scheme.cmake. cmake/library.cmake lists the variables
# that scheme.cmake may set.
file(GLOB all_families RELATIVE ${PROJECT_SOURCE_DIR}/schemes CONFIGURE_DEPENDS
  schemes/*/scheme.cmake)
list(TRANSFORM all_families REPLACE "/.*" "")
set(families ${all_families})
if(HEADSIGN_FAMILIES)
  set(families ${HEADSIGN_FAMILIES})
endif()
foreach(family IN LISTS families)
  if(NOT family IN_LIST all_families)
    message(FATAL_ERROR "HEADSIGN_FAMILIES contains '${family}'; expected one of ${all_families}.")
  endif()
endforeach()

include(kernels/kernels.cmake)
include(cmake/backend.cmake)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  include(wasm/modules.cmake)
else()
  headsign_add_library(headsign ${families})
  list(TRANSFORM families REPLACE ".+" "schemes/\\0/metadata.c" OUTPUT_VARIABLE metadata)
  target_sources(headsign PRIVATE api/metadata.c api/frames.c api/jws_input.c api/nist.c
    api/status.c api/stream.c core/metadata.c core/sha512.c ${metadata})
  add_library(headsign::headsign ALIAS headsign)
  include(cmake/install.cmake)
  if(HEADSIGN_TOOLS)
    include(tools/tools.cmake)
    include(test/tests.cmake)
  endif()
endif()
