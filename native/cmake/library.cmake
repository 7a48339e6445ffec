# Assembles a library from the core, a back end and a list of families.

set(warnings -Wall -Wextra -Wvla -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(HEADSIGN_WERROR)
  list(APPEND warnings -Werror)
endif()

# The stack wipe has a fixed depth, which unoptimized stack frames exceed by a large factor. So
# Debug, a custom build type and no build type use -O2, in this directory only.
add_compile_options($<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O2>)

# Adds `library`'s internal headers to `target`. An interface such as <vector.h> resolves to the
# back end's directory, or else to ref/.
function(headsign_internal target library)
  target_include_directories(${target} PRIVATE
    . include ${HEADSIGN_BACKEND} ref ${PROJECT_BINARY_DIR}/${library}-include)
  target_include_directories(${target} SYSTEM PRIVATE
    $<TARGET_PROPERTY:headsign-xkcp,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_options(${target} PRIVATE ${warnings})
endfunction()

# A scheme.cmake declares its family's requirements, and sets no compiler option. The defaults:
macro(headsign_read_family family)
  set(scheme_kernels "")        # required kernels besides keccak and keccak_batch
  set(scheme_narrow_fields 0)   # 1 if the family uses gf2n elements of fewer than 16 bytes
  set(scheme_shared_sources "") # sources outside the family's directory
  set(scheme_field_bytes 32)    # the family's largest gf2 or gf2n element, in bytes
  set(scheme_for_size FALSE)    # TRUE optimizes the family for size in the SIMD module too
  set(scheme_wasm_stack 32768)  # stack size in bytes; wiped by the host after secret calls
  set(scheme_uses_coins 1)      # 0 omits derive_coins from the family's modules
  set(scheme_prepares 0)        # 1 adds prepare and sign_prepared to the family's modules
  include(schemes/${family}/scheme.cmake)
  file(GLOB scheme_sources CONFIGURE_DEPENDS schemes/${family}/*.c)
  list(FILTER scheme_sources EXCLUDE REGEX "/metadata\\.c$")
endmacro()

function(headsign_add_library name)
  set(sources core/bytes.c core/ggm.c kernels/keccak/sponge.c core/ggm_shape.c)
  set(required_kernels keccak keccak_batch)
  set(each_family "")
  set(widest_field_bytes 0)
  set(narrow_fields 0)
  foreach(family IN LISTS ARGN)
    headsign_read_family(${family})
    list(APPEND sources ${scheme_sources} ${scheme_shared_sources})
    list(APPEND required_kernels ${scheme_kernels})
    string(APPEND each_family " X(${family})")
    math(EXPR narrow_fields "${narrow_fields} | ${scheme_narrow_fields}")
    if(scheme_field_bytes GREATER widest_field_bytes)
      set(widest_field_bytes ${scheme_field_bytes})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES required_kernels)
  foreach(kernel IN LISTS required_kernels)
    if(NOT kernel IN_LIST kernels)
      message(FATAL_ERROR "Unknown kernel '${kernel}'; expected one of ${kernels}.")
    endif()
    list(APPEND sources ${kernel_${kernel}})
  endforeach()
  list(REMOVE_DUPLICATES sources)
  configure_file(cmake/configuration.h.in ${name}-include/configuration.h @ONLY)

  # The entry points run before the processor is checked, so they omit instruction-set options.
  set_source_files_properties(${sources} PROPERTIES COMPILE_FLAGS "${backend_flags}")
  add_library(${name} STATIC api/coins.c api/operations.c api/registry.c api/wipe.c ${sources}
    ${HEADSIGN_BACKEND}/cpu.c $<TARGET_OBJECTS:headsign-xkcp>)
  headsign_internal(${name} ${name})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_definitions(${name} PRIVATE ${xkcp_renames})
  set_target_properties(${name} PROPERTIES HEADSIGN_KERNELS "${required_kernels}")
endfunction()
