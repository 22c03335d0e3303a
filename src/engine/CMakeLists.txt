# One set of objects serves both the program and the shared library.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
add_compile_options(-fno-semantic-interposition)

add_library(engine STATIC
  array.c attraction.c step.c trail.c tree.c world.c
  members/body.c members/fields.c members/link.c members/members.c members/table.c members/wall.c
  members/zone.c
  zones/presence.c zones/zone_index.c
  queries/index.c queries/near.c queries/raycast.c
  contacts/agenda.c contacts/batches.c contacts/easing.c contacts/events.c contacts/geometry.c contacts/grid.c
  contacts/ghosts.c contacts/impacts.c contacts/linked.c contacts/pairs.c contacts/paths.c
  contacts/predict.c contacts/resting.c contacts/roster.c
  contacts/scenery.c contacts/sleep.c contacts/solver.c contacts/step.c
  contacts/thicket.c contacts/turnover.c contacts/wall_map.c
  links/exact.c links/groups.c links/landing.c links/layout.c links/ledger.c links/mending.c
  links/motion.c links/overlap.c links/plan.c links/reach.c links/step.c links/strikes.c
  law/apply.c law/plan.c)
target_include_directories(engine PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(engine PUBLIC m PRIVATE shared_math)
# GCC pairs a vector's two parts through the stack, which stalls the contacts' many short functions.
target_compile_options(engine PRIVATE -fno-tree-slp-vectorize)

add_library(libmoonpool SHARED $<TARGET_OBJECTS:engine>)
target_include_directories(libmoonpool INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(libmoonpool PUBLIC m PRIVATE shared_math)
# Before 1.0, each minor version may change the interface.
set_target_properties(libmoonpool PROPERTIES OUTPUT_NAME moonpool EXPORT_NAME moonpool
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# Compiles the kernels for one instruction set, with the remaining arguments as its flags.
function(add_kernels instructions)
  add_library(kernels_${instructions} OBJECT
    kernels/entries.c kernels/law.c kernels/legs.c kernels/operations.c kernels/pieces.c
    kernels/press.c kernels/pull.c kernels/sift.c kernels/sweep.c kernels/tug.c)
  target_link_libraries(kernels_${instructions} PRIVATE shared_math)
  target_include_directories(kernels_${instructions} PRIVATE . ${PROJECT_SOURCE_DIR}/include)
  target_compile_definitions(kernels_${instructions} PRIVATE INSTRUCTIONS=${instructions})
  target_compile_options(kernels_${instructions} PRIVATE ${ARGN})
  target_sources(engine PRIVATE $<TARGET_OBJECTS:kernels_${instructions}>)
  target_sources(libmoonpool PRIVATE $<TARGET_OBJECTS:kernels_${instructions}>)
endfunction()

add_kernels(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernels(avx2 -mavx2 -mpopcnt)
  add_kernels(avx512 -mavx512f -mavx512dq -mpopcnt)
endif()
