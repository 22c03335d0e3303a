add_executable(moonpool headless.c interruption.c main.c options.c support.c
  export/canvas.c export/csv.c export/exports.c export/output.c
  run/child.c run/failure.c run/player.c run/run_log.c run/session.c run/version.c run/watcher.c
  window/controls.c window/display.c window/error_panel.c window/keys.c window/overlay.c
  window/window.c)
target_include_directories(moonpool PRIVATE . export run window)
target_compile_definitions(moonpool PRIVATE MOONPOOL_VERSION="${PROJECT_VERSION}" GLFW_INCLUDE_NONE)
target_link_libraries(moonpool PRIVATE frame render script
  PkgConfig::glfw3 PkgConfig::libpng PkgConfig::libutf8proc PkgConfig::libuv)
# A trusted scene's C modules call Lua in this program.
target_link_options(moonpool PRIVATE "LINKER:--export-dynamic-symbol=lua*")
