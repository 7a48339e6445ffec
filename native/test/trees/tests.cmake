if(NOT CMAKE_CROSSCOMPILING)
  headsign_add_tool(test-trees test/trees/trees.c)
endif()
