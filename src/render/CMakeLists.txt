add_library(render STATIC batch.c blend.c coverage.c fonts.c glyphs.c layer.c offscreen.c outline.c
  painter.c program.c renderer.c target.c text.c)
target_include_directories(render PUBLIC .)
# EGL gives only its headers: offscreen.c loads the library when a picture is wanted.
target_include_directories(render SYSTEM PRIVATE ${egl_INCLUDE_DIRS})
target_link_libraries(render PUBLIC frame
  PRIVATE glad PkgConfig::freetype2 PkgConfig::fontconfig PkgConfig::libutf8proc m ${CMAKE_DL_LIBS})
