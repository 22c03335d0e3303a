add_subdirectory(window/charts)

add_library(host STATIC headless.c interruption.c options.c progress.c starter.c support.c
  export/canvas.c export/conveyor.c export/csv.c export/exports.c export/gif.c export/journal.c
  export/output.c export/palette.c export/recording.c export/screenshot.c export/video.c
  pack/gather.c pack/pack.c pack/requires.c pack/sections.c pack/tokens.c pack/unpack.c
  run/child.c run/failure.c run/inspect.c run/params.c run/player.c run/player_replies.c
  run/reel.c run/run_log.c run/session.c run/session_edits.c run/session_input.c run/session_time.c
  run/set_check.c run/summary.c run/understudy.c run/version.c run/watcher.c
  window/actions.c window/body_panel.c window/controls.c window/display.c window/error_panel.c
  window/gallery.c window/help_panel.c window/icons.c window/keys.c window/layout.c window/news.c
  window/opening.c window/overlay.c window/panels.c window/saving.c window/screen.c
  window/side_panel.c window/thumbnail.c window/time_bar.c window/timing_panel.c window/toast.c
  window/widgets.c window/window.c window/zoom.c)
target_include_directories(host PUBLIC . export pack run window)
target_compile_definitions(host PUBLIC MOONPOOL_VERSION="${PROJECT_VERSION}" GLFW_INCLUDE_NONE)
target_link_libraries(host PUBLIC charts frame render
  PkgConfig::cgif PkgConfig::imagequant
  PkgConfig::glfw3 PkgConfig::libpng PkgConfig::libutf8proc PkgConfig::libuv)

add_executable(moonpool main.c)
target_link_libraries(moonpool PRIVATE host script)
# A trusted scene's C modules call Lua in this program.
target_link_options(moonpool PRIVATE "LINKER:--export-dynamic-symbol=lua*")
