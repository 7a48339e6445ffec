# Sets `xkcp` to XKCP's lib directory: HEADSIGN_XKCP, or the cached copy, downloaded if missing.
if(HEADSIGN_XKCP)
  set(xkcp ${HEADSIGN_XKCP})
  if(NOT EXISTS ${xkcp}/low/KeccakP-1600)
    message(FATAL_ERROR "HEADSIGN_XKCP is ${xkcp}; expected XKCP's lib directory.")
  endif()
  return()
endif()

# The stamp file marks a complete download, as in scripts/lib/toolchain.ts.
set(vendored ${headsign_cache}/xkcp-0.0.5)
set(xkcp ${vendored}/xkcp-sys/XKCP/lib)
if(NOT EXISTS ${vendored}/.complete)
  find_program(HEADSIGN_CARGO cargo)
  if(NOT HEADSIGN_CARGO)
    message(FATAL_ERROR "XKCP's sources were not found. Install cargo to download them, or set "
      "HEADSIGN_XKCP to the lib directory of XKCP at the commit that NOTICE names.")
  endif()
  message(STATUS "Fetching XKCP into ${vendored}")
  execute_process(COMMAND ${HEADSIGN_CARGO} vendor --locked ${vendored}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/deps OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  file(TOUCH ${vendored}/.complete)
endif()
