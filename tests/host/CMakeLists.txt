add_library(host_test_support OBJECT
  ${PROJECT_SOURCE_DIR}/src/host/support.c ${PROJECT_SOURCE_DIR}/src/host/window/overlay.c)
target_link_libraries(host_test_support PUBLIC charts PkgConfig::libutf8proc)

foreach(name axis histogram chart_store)
  add_unit_test(${name} host_test_support)
endforeach()
add_unit_test(chart_drawing host_test_support render_test_easel)
target_include_directories(host_chart_drawing_test PRIVATE ../render)
