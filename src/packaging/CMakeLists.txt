# What `cmake --install` puts where, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS moonpool)
configure_file(moonpool.1.in moonpool.1 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/moonpool.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES moonpool.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME moonpool)
install(FILES moonpool.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _moonpool)
install(FILES moonpool.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scripts/types DESTINATION ${CMAKE_INSTALL_DATADIR}/moonpool)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)

install(TARGETS libmoonpool EXPORT moonpool INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/moonpool TYPE INCLUDE)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/moonpool)
install(EXPORT moonpool NAMESPACE moonpool:: FILE moonpool-config.cmake
  DESTINATION ${package_folder})
write_basic_package_version_file(moonpool-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/moonpool-config-version.cmake
  DESTINATION ${package_folder})

# Relative to the .pc file, because `cmake --install --prefix` chooses the prefix after this.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE relative_include_folder)
configure_file(moonpool.pc.in moonpool.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/moonpool.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Moonpool maintainers" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "Moonpool runs 2D physics scenes written in Lua, takes up edits while
they run, and exports pictures, videos and tables. This package also
has the engine as a C library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian_layout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# dpkg-shlibdeps finds what is linked. OpenGL, EGL, their drivers and fonts are loaded on demand.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libgl1, libegl1, libgl1-mesa-dri, fonts-dejavu-core, fonts-vlgothic | fonts-noto-cjk")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS parallel)
include(CPack)
