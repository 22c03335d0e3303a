find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# Adds the cmocka program <name>_test.c, linked with the remaining arguments.
function(add_unit_test name)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  add_executable(${folder}_${name}_test ${name}_test.c)
  target_link_libraries(${folder}_${name}_test PRIVATE PkgConfig::cmocka m ${ARGN})
  target_include_directories(${folder}_${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  set_target_properties(${folder}_${name}_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${folder}/${name} COMMAND ${folder}_${name}_test)
endfunction()

foreach(folder engine render script host lua cli fuzz)
  add_subdirectory(${folder})
endforeach()
