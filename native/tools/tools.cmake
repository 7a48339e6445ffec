# Defines headsign_add_tool(), and builds the command-line tools.

function(headsign_add_tool name)
  add_executable(${name} ${ARGN} tools/fixture.c)
  headsign_internal(${name} headsign)
  target_link_libraries(${name} PRIVATE headsign)
  if(HEADSIGN_BACKEND STREQUAL m4)
    target_sources(${name} PRIVATE tools/m4/board.c)
    target_link_options(${name} PRIVATE --specs=rdimon.specs -nostartfiles -Wl,--gc-sections
      -T${PROJECT_SOURCE_DIR}/tools/m4/board.ld)
  endif()
endfunction()

headsign_add_tool(headsign-kat tools/kat.c tools/drbg.c)
if(HEADSIGN_BACKEND STREQUAL m4)
  headsign_add_tool(headsign-measure tools/m4/measure.c)
else()
  install(TARGETS headsign-kat)
  headsign_add_tool(headsign-catalog tools/catalog.c)
  headsign_add_tool(headsign-bench tools/bench.c tools/keccak_probe.c)
  target_compile_definitions(headsign-bench PRIVATE _POSIX_C_SOURCE=200809L)
endif()
