find_program(LUA_PROGRAM NAMES lua5.4 lua54 lua REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS *_test.lua)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REPLACE _test "" name ${name})
  add_test(NAME cli/${name} COMMAND ${LUA_PROGRAM} ${script} $<TARGET_FILE:moonpool>
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
if(MOONPOOL_SANITIZE)
  set_tests_properties(cli/safety PROPERTIES ENVIRONMENT MOONPOOL_SANITIZED=1)
endif()

# It lands beside moonpool, where desktop.lua looks for it.
find_package(X11 REQUIRED)
add_executable(drop drop.c)
target_link_libraries(drop PRIVATE X11::X11)
