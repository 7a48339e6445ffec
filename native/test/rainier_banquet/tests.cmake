# The tests that call or intercept internal functions of Rainier and Banquet.
if(rainier IN_LIST families AND banquet IN_LIST families)
  headsign_add_tool(test-cipher test/rainier_banquet/cipher.c)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    headsign_add_tool(test-provers test/rainier_banquet/provers.c)
    target_link_options(test-provers PRIVATE
      LINKER:--wrap=hs_mpc_sample_point,--wrap=hs_mpc_hash_final,--wrap=hs_banquet_h3_init)
  endif()
endif()
