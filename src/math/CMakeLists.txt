# The arithmetic that Lua's library and the engine's force laws share, so that they agree to the bit.
add_library(shared_math STATIC portable_math.c)
set_target_properties(shared_math PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(shared_math PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(shared_math PUBLIC PkgConfig::sleef m)
