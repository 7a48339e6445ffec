# Builds the back end's XKCP sources with the symbol prefix hs_, so that an application can also
# link its own copy of XKCP.
set(xkcp_renames "")
foreach(source IN LISTS xkcp_sources)
  file(STRINGS ${source} lines REGEX "^(void|size_t|\\.global)[ \t]+Keccak")
  foreach(line IN LISTS lines)
    if(line MATCHES "^[^ \t]+[ \t]+(Keccak[A-Za-z0-9_]+)")
      list(APPEND xkcp_renames ${CMAKE_MATCH_1}=hs_${CMAKE_MATCH_1})
    endif()
  endforeach()
endforeach()

add_library(headsign-xkcp OBJECT ${xkcp_sources})
target_include_directories(headsign-xkcp SYSTEM PUBLIC
  ${xkcp}/common ${xkcp}/low/common ${xkcp}/low/KeccakP-1600/common ${xkcp_includes})
target_compile_definitions(headsign-xkcp PRIVATE NO_MISALIGNED_ACCESSES ${xkcp_renames})
target_compile_options(headsign-xkcp PRIVATE -w $<$<COMPILE_LANGUAGE:ASM>:-xassembler-with-cpp>)
