# Loads the back end and selects each kernel's sources. A backend.cmake overrides ref's defaults for:
#   xkcp_sources, xkcp_includes   the XKCP sources and include directories
#   backend_flags                 compiler flags for the required instruction sets
#   backend_extensions            subdirectories, one for each CPU extension that cpu.c detects
#   extension_NAME_flags          compiler flags for the extension NAME
#   kernel_NAME                   additional sources of the kernel NAME
#   stack_wipe_bytes              bytes of stack to wipe after a call on secrets

include(cmake/find-xkcp.cmake)
include(ref/backend.cmake)
include(${HEADSIGN_BACKEND}/backend.cmake)

include(cmake/xkcp.cmake)

# A kernel's source is the first that exists of: BACKEND/NAME.c, kernels/NAME/vector.c if the back
# end has a vector.h, wasm/NAME.c for WebAssembly, and ref/NAME.c. Each extension's subdirectory may
# add another implementation.
foreach(kernel IN LISTS kernels)
  set(candidates ${HEADSIGN_BACKEND}/${kernel}.c)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${HEADSIGN_BACKEND}/vector.h)
    list(APPEND candidates kernels/${kernel}/vector.c)
  endif()
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    list(APPEND candidates wasm/${kernel}.c)
  endif()
  set(selected_source "")
  foreach(candidate IN LISTS candidates)
    if(NOT selected_source)
      file(GLOB selected_source RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${candidate})
    endif()
  endforeach()
  if(NOT selected_source)
    set(selected_source ref/${kernel}.c)
  endif()
  list(APPEND kernel_${kernel} ${selected_source})

  foreach(extension IN LISTS backend_extensions)
    set(extension_directory ${PROJECT_SOURCE_DIR}/${HEADSIGN_BACKEND}/${extension})
    file(GLOB extension_source RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
      ${extension_directory}/${kernel}.c)
    list(APPEND kernel_${kernel} ${extension_source})
    set_source_files_properties(${extension_source} PROPERTIES
      COMPILE_OPTIONS "${extension_${extension}_flags}" INCLUDE_DIRECTORIES ${extension_directory})
  endforeach()
endforeach()
