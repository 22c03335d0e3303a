# Run by CPack on the staged files, for where Debian differs from a plain installation.
if(CPACK_GENERATOR STREQUAL DEB)
  set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  execute_process(COMMAND gzip -9n ${share}/man/man1/moonpool.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
