cmake_minimum_required(VERSION 3.22)
project(moonpool VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "A 2D physics simulation host for Lua scenes")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(MOONPOOL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(MOONPOOL_WERROR "Treat compiler warnings as errors" OFF)
option(MOONPOOL_TESTS "Build the tests (needs cmocka)" OFF)
option(MOONPOOL_BENCHMARKS "Build the benchmark peers" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A fused multiply-add rounds differently, so results would depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_definitions(_GNU_SOURCE)
if(MOONPOOL_SANITIZE)
  add_compile_options(-fsanitize=${MOONPOOL_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer -g)
  add_compile_definitions(MOONPOOL_SANITIZED)
  if(MOONPOOL_SANITIZE MATCHES thread)
    add_compile_definitions(MOONPOOL_THREADS_WATCHED)
  endif()
  add_link_options(-fsanitize=${MOONPOOL_SANITIZE})
endif()

add_subdirectory(third_party)

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wno-missing-field-initializers
  $<$<BOOL:${MOONPOOL_WERROR}>:-Werror>)

# Each folder is a target that sees only the headers of the targets it links.
foreach(folder math engine frame render script host)
  add_subdirectory(src/${folder})
endforeach()
add_subdirectory(src/packaging)

if(MOONPOOL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(MOONPOOL_BENCHMARKS)
  add_subdirectory(bench)
endif()
