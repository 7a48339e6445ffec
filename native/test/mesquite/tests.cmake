if(mesquite IN_LIST families AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
  headsign_add_tool(test-mesquite-open test/mesquite/open.c)
  target_link_options(test-mesquite-open PRIVATE LINKER:--wrap=hs_mesquite_absorb_prefix)
endif()
