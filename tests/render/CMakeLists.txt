add_library(render_test_easel STATIC easel.c)
target_include_directories(render_test_easel PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(render_test_easel PUBLIC render glad PkgConfig::cmocka m)

foreach(name shapes polygons frames text garbage)
  add_unit_test(${name} render_test_easel)
endforeach()
