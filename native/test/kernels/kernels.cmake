# Adds to `target` the tests of the kernels in `library`, and their oracle: a second build of `ref`
# whose symbols have the prefix ref_.
function(headsign_add_kernel_tests target library)
  get_target_property(kernels ${library} HEADSIGN_KERNELS)
  set(xkcp_portable ${xkcp}/low/KeccakP-1600/plain-64bits)
  add_library(oracle OBJECT EXCLUDE_FROM_ALL kernels/keccak/sponge.c
    ${xkcp_portable}/KeccakP-1600-opt64.c)
  target_include_directories(oracle PRIVATE . ref include kernels/keccak
    ${PROJECT_BINARY_DIR}/${library}-include ${xkcp_portable} ${xkcp}/common ${xkcp}/low/common
    ${xkcp}/low/KeccakP-1600/common)
  target_compile_definitions(oracle PRIVATE NO_MISALIGNED_ACCESSES)
  target_compile_options(oracle PRIVATE -w)

  set(kernel_list "")
  set(headers kernels/keccak/sponge.h ${xkcp_portable}/KeccakP-1600-opt64.c)
  foreach(kernel IN LISTS kernels)
    target_sources(oracle PRIVATE ref/${kernel}.c)
    target_sources(${target} PRIVATE test/kernels/${kernel}.c)
    list(APPEND headers kernels/${kernel}/${kernel}.h)
    string(APPEND kernel_list " X(${kernel})")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  foreach(header IN LISTS headers)
    file(STRINGS ${header} lines REGEX "^(void|size_t|bool|uint[0-9]+_t) (hs_|Keccak)")
    string(REGEX MATCHALL "(hs_|Keccak[PF])[A-Za-z0-9_]+\\(" names "${lines}")
    string(REPLACE "(" "" names "${names}")
    foreach(name IN LISTS names)
      string(REGEX REPLACE "^hs_" "" stem ${name})
      target_compile_definitions(oracle PRIVATE ${name}=ref_${stem})
    endforeach()
  endforeach()

  file(CONFIGURE OUTPUT test-include/kernel_list.h CONTENT "#define HS_EACH_KERNEL(X)${kernel_list}\n")
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/test-include)
  target_sources(${target} PRIVATE test/kernels/harness.c $<TARGET_OBJECTS:oracle>)
endfunction()
