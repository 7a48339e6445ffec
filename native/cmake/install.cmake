include(GNUInstallDirs)

# The pkg-config file locates the prefix relative to itself, so `cmake --install --prefix` works.
file(RELATIVE_PATH to_prefix /prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig /prefix)
configure_file(cmake/headsign.pc.in headsign.pc @ONLY)

install(TARGETS headsign EXPORT headsign INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT headsign NAMESPACE headsign:: FILE headsign-config.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/headsign)
install(FILES include/headsign.h include/headsign_crypto_sign.h include/headsign_hazmat.h
  TYPE INCLUDE)
install(FILES api/crypto_sign.c DESTINATION ${CMAKE_INSTALL_DATADIR}/headsign)
install(FILES ${PROJECT_BINARY_DIR}/headsign.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ../LICENSE ../NOTICE TYPE DOC)
