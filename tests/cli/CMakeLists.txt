find_program(LUA_PROGRAM NAMES lua5.4 lua54 lua REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS *_test.lua)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REPLACE _test "" name ${name})
  add_test(NAME cli/${name} COMMAND ${LUA_PROGRAM} ${script} $<TARGET_FILE:moonpool>
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
