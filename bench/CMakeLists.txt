# The peers that are written in C. The rest of the benchmarks are Lua; see run.lua.

function(add_peer name library)
  add_executable(bench_${name} peer.c peer_${name}.c)
  target_link_libraries(bench_${name} PRIVATE ${library} m)
endfunction()

find_library(CHIPMUNK_LIBRARY chipmunk)
if(CHIPMUNK_LIBRARY)
  add_peer(chipmunk ${CHIPMUNK_LIBRARY})
  add_executable(bench_cloth cloth_chipmunk.c)
  target_link_libraries(bench_cloth PRIVATE ${CHIPMUNK_LIBRARY} m)
endif()

# Debian has no Box2D 3. To measure one that you installed, name its folder in CMAKE_PREFIX_PATH.
find_package(Threads)
find_package(box2d 3.2 QUIET)
if(box2d_FOUND)
  add_peer(box2d box2d::box2d)
endif()

find_package(OpenGL REQUIRED)
add_library(bench_stopwatch MODULE drawing/stopwatch.c)
target_link_libraries(bench_stopwatch PRIVATE PkgConfig::glfw3 OpenGL::GL ${CMAKE_DL_LIBS})
set_target_properties(bench_stopwatch PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
